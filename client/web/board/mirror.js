// A copy of one room, kept up to date from the server's messages or a replay's.
import { View } from "./view.js";

/** @typedef {import("../messages.js").Room} Room */

export const PHASE = { waiting: 0, playing: 1, paused: 2, over: 3 };
export const PACE = { turns: 0, ticks: 1, free: 2 };

export class Mirror {
  /** @type {import("../messages.js").Entered | null} */
  entered = null;
  /**
   * A replay's has only its phase, players and interval.
   * @type {Room | null}
   */
  room = null;
  /** A bit for each seat that this client holds. */
  seats = 0;
  /**
   * It is null until the snapshot of the room's present match is here.
   * @type {View | null}
   */
  view = null;
  step = 0;

  /**
   * Takes any message, and ignores those that are not about the room. It throws on a diff that does
   * not follow from what came before.
   * @param {import("../messages.js").Message} message
   */
  apply(message) {
    switch (message.type) {
      case "entered":
        Object.assign(this, new Mirror(), { entered: message });
        break;
      case "left":
        Object.assign(this, new Mirror());
        break;
      case "replay_start": {
        const { schema, players, interval_ms } = message;
        this.apply({ type: "entered", room: "", schema, locked: false });
        this.room = /** @type {Room} */ ({ phase: PHASE.playing, players, interval_ms });
        break;
      }
      case "seated":
        this.seats = message.seats;
        break;
      case "room":
        if (message.match !== this.room?.match) this.view = null;
        this.room = message;
        break;
      case "snapshot":
        this.view = new View(message);
        this.view.apply(message.operations);
        this.step = message.step;
        break;
      case "diff":
        if (!this.view || message.step !== this.step + 1)
          throw new Error(`step ${message.step} came out of order`);
        this.view.apply(message.operations);
        this.step = message.step;
        break;
    }
  }

  /** @param {number} seat */
  holds(seat) {
    return seat >= 0 && ((this.seats >> seat) & 1) === 1;
  }
}
