// A match as anyone may see it, and the operations that change it. See docs/protocol.md.
import { step, stepWrapped } from "./grid.js";

/**
 * @typedef {import("./grid.js").Cell} Cell
 * @typedef {Cell & {id: number, kind: number, seat: number, fields: number[]}} Entity
 * @typedef {{score: number, place: number, fields: number[], body: Cell[], crawled: number}} Seat
 * @typedef {Cell & {type: number, subject: number, object: number}} GameEvent
 */

const NO_PROMPT = { id: 0, seat: -1, legal: 0 };

export class View {
  turn = 0;
  prompt = NO_PROMPT;
  /** Its outcome is 0 until the match ends. */
  result = { outcome: 0, winner: -1, reason: "" };
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** @type {number[]} */
  info = [];
  /** @type {GameEvent[]} */
  events = [];
  /** @type {number[][]} */
  history = [];

  /** @param {{width: number, height: number, seat_count: number}} shape */
  constructor({ width, height, seat_count }) {
    this.width = width;
    this.height = height;
    /** @type {Seat[]} */
    this.seats = Array.from({ length: seat_count }, () => ({
      score: 0,
      place: 0,
      fields: [],
      body: [],
      crawled: 0,
    }));
  }

  /** A copy that later operations leave alone. Rows never change, so it shares them. */
  copy() {
    const own = structuredClone({ ...this, history: [] });
    return Object.assign(new View({ ...this, seat_count: 0 }), own, { history: [...this.history] });
  }

  /** @param {import("../messages.js").Operation[]} operations */
  apply(operations) {
    this.events = [];
    for (const operation of operations) {
      if (typeof operation !== "number") {
        this.change(/** @type {number[]} */ (operation));
      } else if (operation >= 0) {
        const entity = this.entity(Math.floor(operation / 4));
        Object.assign(entity, step(entity, operation % 4));
      } else {
        const id = Math.floor((-1 - operation) / 16),
          legal = (-1 - operation) % 16;
        this.prompt = id ? { id, seat: this.entity(id).seat, legal } : NO_PROMPT;
      }
    }
    if (!this.entities.has(this.prompt.id)) this.prompt = NO_PROMPT;
  }

  /** @param {number} id */
  entity(id) {
    const entity = this.entities.get(id);
    if (!entity) throw new Error(`entity ${id} is not on the board`);
    return entity;
  }

  /** @param {number[]} operation */
  change(operation) {
    const [code, a, b, c, x, y] = operation;
    const seat = this.seats[a];
    switch (code) {
      case 0:
        this.turn = a;
        break;
      case 1:
        this.entities.set(a, { id: a, kind: b, seat: c, x, y, fields: operation.slice(6) });
        break;
      case 2:
        this.entities.delete(a);
        break;
      case 3:
        Object.assign(this.entity(a), { x: b, y: c });
        break;
      case 4:
      case 14:
        this.entity(a).fields[b] = c;
        break;
      case 5:
        Object.assign(seat, { score: b, place: c });
        break;
      case 6:
      case 13:
        seat.fields[b] = c;
        break;
      case 7:
        for (const way of operation.slice(3))
          seat.body.unshift(stepWrapped(seat.body[0], way, this));
        seat.body.length = b;
        seat.crawled += operation.length - 3;
        break;
      case 8:
        seat.crawled = b;
        seat.body = [];
        for (let i = 3; i < operation.length; i += 2)
          seat.body.push({ x: operation[i], y: operation[i + 1] });
        break;
      case 9:
        this.info[a] = b;
        break;
      case 10:
        this.events.push({ type: a, subject: b, object: c, x, y });
        break;
      case 11:
        this.history.push(operation.slice(1));
        break;
      case 12:
        this.result = { outcome: a, winner: b, reason: String(c) };
        break;
    }
  }
}
