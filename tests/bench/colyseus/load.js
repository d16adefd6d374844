// node load.js PORT CLIENTS SECONDS: greedy players on Colyseus's own client, flat out. It reports
// as `terrarium-bot --clients N --json` does, after time for the server's compiler to warm up.
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "colyseus.js";

import { MOVE, PLAYING, REFUSED, STEPS, VOTE, WON, eats, pick } from "./board.js";

const WARM_UP_MS = 3000;
const [port, clients, seconds] = process.argv.slice(2).map(Number);
const counts = { moves: 0, diffs: 0, matches: 0, wins: 0, errors: 0 };

function greedyWay(state, predator) {
  const prey = [...state.creatures.values()].filter(({ kind }) => eats(predator.kind, kind));
  const ways = [0, 1, 2, 3].filter((way) => state.legal & (1 << way));
  const distances = ways.map((way) => Math.min(...prey.map(({ x, y }) =>
    Math.abs(predator.x + STEPS[way][0] - x) + Math.abs(predator.y + STEPS[way][1] - y))));
  const nearest = Math.min(...distances);
  return pick(ways.filter((_, index) => distances[index] === nearest));
}

function play(room, seat) {
  let moving = false;
  const onState = (state) => {
    counts.diffs++;
    counts.moves += moving;
    const predator = state.creatures?.get(String(state.prompt));
    moving = predator?.kind === seat;
    if (moving) {
      room.send(MOVE, [greedyWay(state, predator), state.step]);
    } else if (state.result > PLAYING) {
      counts.matches += seat === 0;
      counts.wins += seat === 0 && state.result === WON;
      room.send(VOTE);
    }
  };
  room.onMessage(REFUSED, () => counts.errors++);
  room.onLeave(() => counts.errors++);
  room.onStateChange(onState);
  onState(room.state);
}

const client = new Client(`ws://127.0.0.1:${port}`);
const rooms = [];
while (rooms.length < clients) {
  const first = await client.create("hunt");
  rooms.push(first, await client.joinById(first.roomId));
}
rooms.forEach((room, index) => play(room, index % 2));

// From the socket, so that WebSocket's framing counts as Terrarium's does.
const sample = () => ({
  ...counts,
  bytes: rooms.reduce((sum, room) => sum + room.connection.transport.ws._socket.bytesRead, 0),
  seconds: performance.now() / 1000,
});

await sleep(WARM_UP_MS);
console.error(`load.js: measuring ${clients} clients`);
const before = sample();
await sleep(seconds * 1000);
const report = Object.fromEntries(
  Object.entries(sample()).map(([name, value]) => [name, value - before[name]]));
console.log(JSON.stringify({
  ...report, errors: counts.errors, bytes_per_move: report.bytes / report.diffs,
}));
process.exit(counts.errors > 0 ? 1 : 0);
