// A replay's frames, and a mirror that can be moved to any of them.
import { Mirror } from "./mirror.js";

/**
 * A copy of the view is kept after so many operations for each thing in it, so that all the copies
 * take less memory than the replay does.
 */
const OPERATIONS_A_COPY = 20,
  OPERATIONS_MIN = 2000;

export class Timeline {
  mirror = new Mirror();
  index = -1;
  /**
   * The views from which a seek can start, by frame.
   * @type {Map<number, import("./view.js").View>}
   */
  #copies = new Map();
  #furthest = -1;
  #work = 0;

  /** @param {import("../messages.js").Message[]} messages */
  constructor(messages) {
    const start = messages.find(({ type }) => type === "replay_start");
    this.frames = messages.flatMap(message =>
      message.type === "snapshot" || message.type === "diff" ? message : [],
    );
    if (!start || this.frames[0]?.type !== "snapshot")
      throw new Error("This replay has no frames.");
    this.mirror.apply(start);
    // A tick in which nothing changed has no frame, so each frame's turn says when it is due.
    let turn = 0;
    this.turns = this.frames.map(({ operations }) => {
      for (const operation of operations)
        if (Array.isArray(operation) && operation[0] === 0) turn = Number(operation[1]);
      return turn;
    });
    this.go(0);
  }

  /** @param {number} target */
  go(target) {
    const { mirror, frames } = this;
    if (target < this.index) this.index = -1;
    const [from, copy] =
      [...this.#copies].filter(([at]) => at > this.index + 1 && at <= target).at(-1) ?? [];
    if (from && copy) {
      Object.assign(mirror, { view: copy.copy(), step: frames[from].step });
      this.index = from;
    }
    while (this.index < target) {
      const frame = frames[++this.index];
      mirror.apply(frame);
      if (this.index <= this.#furthest || !mirror.view) continue;
      const { entities, seats, history } = mirror.view;
      const things = seats.reduce(
        (sum, { body }) => sum + body.length,
        entities.size + history.length / 8,
      );
      this.#furthest = this.index;
      this.#work += frame.operations.length;
      if (this.#work < OPERATIONS_MIN + OPERATIONS_A_COPY * things) continue;
      this.#copies.set(this.index, mirror.view.copy());
      this.#work = 0;
    }
  }
}
