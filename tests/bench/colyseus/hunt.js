// Hunt's rules, played on a Colyseus state.
//
// To be fair to Colyseus, the state has the smallest types that fit, holds turns rather than ages
// so that counters cost nothing in a patch, and leaves out the events that Terrarium also sends.
// The rules use a plain grid beside it.
import { MapSchema, schema } from "@colyseus/schema";

import {
  ANT, BUG, LOST, PLAYING, SCORPION, SIDE, SNAKE, STEPS, WON, WORM, eats, isPredator, pick,
} from "./board.js";

const START = [2, 2, 4, 4, 4];
const PREY_BREED = 12;
const PREDATOR_BREED = 24;
const STARVE = 12;

const Creature = schema({ kind: "uint8", x: "uint8", y: "uint8", born: "number", fed: "number" });

export const State = schema({
  creatures: { map: Creature },
  turn: "number",
  step: "number",
  prompt: "number",
  legal: "uint8",
  snakeMeals: "number",
  scorpionMeals: "number",
  result: "uint8",
});

export class Hunt {
  constructor(state) {
    this.state = state;
    this.grid = new Array(SIDE * SIDE).fill(null);
    this.living = []; // Oldest first.
    this.census = START.map(() => 0);
    this.lastId = 0;
    Object.assign(state, {
      creatures: new MapSchema(), turn: 1, step: 0, snakeMeals: 0, scorpionMeals: 0,
      result: PLAYING,
    });
    START.forEach((count, kind) => {
      while (this.census[kind] < count) this.scatter(kind);
    });
    this.waiting = this.predatorsInOrder();
    this.playOn();
  }

  // Undefined off the board, and null on an empty cell.
  beside({ x, y }, way) {
    x += STEPS[way][0];
    y += STEPS[way][1];
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? undefined : this.grid[y * SIDE + x];
  }

  openWays(creature) {
    return [0, 1, 2, 3].filter((way) => this.beside(creature, way) === null);
  }

  scatter(kind) {
    const cell = Math.floor(Math.random() * SIDE * SIDE);
    const at = { x: cell % SIDE, y: Math.floor(cell / SIDE) };
    const hunted = STEPS.some((_, way) => eats(this.beside(at, way)?.kind, kind));
    if (!this.grid[cell] && !hunted) this.add(kind, at.x, at.y, 0);
  }

  add(kind, x, y, born) {
    const shown = new Creature({ kind, x, y, born });
    if (isPredator(kind)) shown.fed = born;
    const creature = { id: ++this.lastId, kind, x, y, born, fed: born, shown };
    this.grid[y * SIDE + x] = creature;
    this.living.push(creature);
    this.census[kind]++;
    this.state.creatures.set(String(creature.id), shown);
  }

  remove(creature) {
    this.grid[creature.y * SIDE + creature.x] = null;
    this.living.splice(this.living.indexOf(creature), 1);
    this.census[creature.kind]--;
    this.state.creatures.delete(String(creature.id));
  }

  walk(creature, way) {
    this.grid[creature.y * SIDE + creature.x] = null;
    creature.shown.x = creature.x += STEPS[way][0];
    creature.shown.y = creature.y += STEPS[way][1];
    this.grid[creature.y * SIDE + creature.x] = creature;
  }

  feed(predator) {
    for (let way = 0; way < STEPS.length; way++) {
      const prey = this.beside(predator, way);
      if (!prey || !eats(predator.kind, prey.kind)) continue;
      this.remove(prey);
      predator.shown.fed = predator.fed = this.state.turn;
      this.state[predator.kind === SNAKE ? "snakeMeals" : "scorpionMeals"]++;
    }
  }

  predatorsInOrder() {
    const sides = this.state.turn % 2 === 1 ? [SNAKE, SCORPION] : [SCORPION, SNAKE];
    return sides.flatMap((side) => this.living.filter((creature) => creature.kind === side));
  }

  isOver() {
    const living = this.census;
    if (!living[BUG] && !living[ANT] && !living[WORM]) this.state.result = WON;
    else if ((living[ANT] && !living[SCORPION]) || (living[WORM] && !living[SNAKE]) ||
             (!living[SNAKE] && !living[SCORPION])) this.state.result = LOST;
    return this.state.result !== PLAYING;
  }

  finishTurn() {
    const turn = this.state.turn;
    for (const prey of this.living) {
      const way = isPredator(prey.kind) ? undefined : pick(this.openWays(prey));
      if (way !== undefined) this.walk(prey, way);
    }
    const parents = this.living.filter(
      ({ kind, born }) => (turn - born) % (isPredator(kind) ? PREDATOR_BREED : PREY_BREED) === 0);
    for (const parent of parents) {
      const step = STEPS[pick(this.openWays(parent))];
      if (step) this.add(parent.kind, parent.x + step[0], parent.y + step[1], turn);
    }
    const predators = this.predatorsInOrder();
    for (const predator of predators) this.feed(predator);
    if (this.isOver()) return;
    for (const predator of predators) {
      if (turn - predator.fed >= STARVE) this.remove(predator);
    }
    this.state.turn++;
    this.waiting = this.predatorsInOrder();
  }

  // Plays on until a predator must be asked or the match ends.
  playOn() {
    while (!this.isOver()) {
      this.prompted = this.waiting.shift();
      if (!this.prompted) {
        this.finishTurn();
        continue;
      }
      const ways = this.openWays(this.prompted);
      if (ways.length > 0) {
        this.state.prompt = this.prompted.id;
        this.state.legal = ways.reduce((set, way) => set | (1 << way), 0);
        return;
      }
      this.feed(this.prompted);
    }
    this.state.prompt = 0;
  }

  // False if the move is refused, in which case nothing changes.
  move(seat, way, step) {
    const { state, prompted } = this;
    if (state.result !== PLAYING || step !== state.step || seat !== prompted.kind ||
        !Number.isInteger(way) || !STEPS[way] || !(state.legal & (1 << way))) return false;
    this.walk(prompted, way);
    this.feed(prompted);
    state.step++;
    this.playOn();
    return true;
  }
}
