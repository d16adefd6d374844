// A Colyseus server whose rooms play Hunt and send each move's patch at once. It stores nothing.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { MOVE, PLAYING, REFUSED, VOTE } from "./board.js";
import { Hunt, State } from "./hunt.js";

class HuntRoom extends Room {
  maxClients = 2;
  patchRate = null; // No timer: patches go out as moves come in.
  state = new State();
  votes = new Set();

  onCreate() {
    this.hunt = new Hunt(this.state);
    this.onMessage(MOVE, (client, [way, step]) => {
      if (this.hunt.move(client.userData.seat, way, step)) this.broadcastPatch();
      else client.send(REFUSED);
    });
    this.onMessage(VOTE, (client) => {
      if (this.state.result === PLAYING || this.votes.add(client).size < this.maxClients) return;
      this.votes.clear();
      this.hunt = new Hunt(this.state);
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 };
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("hunt", HuntRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on 127.0.0.1:${transport.server.address().port}`);
