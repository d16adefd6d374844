// Answers Hunt's prompts: with the player's orders, or for predators that walk on their own.
import { PHASE } from "../mirror.js";
import { walk } from "./walk.js";

const WALK_PACE_MS = 140,
  TYPED_AHEAD_MAX = 4,
  MOVE_REQUEST = 4;

export class Turns {
  /**
   * The ids of the predators that are walking.
   * @type {Set<number>}
   */
  walkers = new Set();
  /** Whether the player steers a side with nothing to eat, which otherwise steps aside. */
  steersIdle = false;
  hint = -1;
  /**
   * Orders given while a move was on its way.
   * @type {(number | "walk")[]}
   */
  #typed = [];
  #isSent = false;
  #timer = 0;

  /** @param {import("../scene.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  get prompted() {
    const { view, room, isOver } = this.scene;
    return isOver || room.phase === PHASE.waiting ? undefined : view.entities.get(view.prompt.id);
  }

  /** The prompted predator, if it is the player's to move. */
  get mine() {
    const { mirror, view, isPlaying } = this.scene;
    return isPlaying && view.prompt.legal && mirror.holds(view.prompt.seat)
      ? this.prompted
      : undefined;
  }

  /** @param {number} direction */
  move(direction) {
    const { send, view, mirror } = this.scene;
    this.#isSent = true;
    send?.({ type: "move", seat: view.prompt.seat, direction, step: mirror.step });
  }

  /** @param {number | "walk"} order */
  give(order) {
    const { mine } = this;
    if (!mine || this.walkers.has(mine.id)) {
      if (order !== "walk") this.stop(); // It was not aimed at this prompt.
    } else if (this.#isSent) {
      if (this.#typed.length < TYPED_AHEAD_MAX) this.#typed.push(order);
    } else if (order === "walk") {
      const { way, kind } = walk(this.scene, mine);
      this.steersIdle &&= kind !== "idle";
      this.walkers.add(mine.id);
      this.move(way);
    } else if ((this.scene.view.prompt.legal >> order) & 1) {
      this.move(order);
    } else {
      this.scene.stage.flash({ cell: mine, text: "Blocked", colour: "--danger" });
    }
  }

  stop() {
    clearTimeout(this.#timer);
    this.walkers.clear();
  }

  answer() {
    clearTimeout(this.#timer);
    const { mine } = this,
      typed = this.#typed;
    if (this.#isSent) return;
    this.#typed = [];
    if (!mine) return;
    const { way, kind } = walk(this.scene, mine);
    if (kind !== "plain") this.walkers.delete(mine.id);
    if (kind === "idle" && !this.steersIdle) this.move(way);
    else if (this.walkers.has(mine.id))
      this.#timer = setTimeout(() => this.move(way), WALK_PACE_MS);
    typed.forEach(order => this.give(order));
  }

  /** @param {boolean} jumped */
  step(jumped) {
    if (jumped) this.#typed = [];
    for (const id of this.walkers)
      if (jumped || !this.scene.view.entities.has(id)) this.walkers.delete(id);
    this.hint = -1;
    this.#isSent = false;
    this.answer();
  }

  /** @param {import("../../messages.js").Message} message */
  receive(message) {
    if (message.type === "hinted" && message.step === this.scene.mirror.step)
      this.hint = message.direction;
    if (message.type === "room" || message.type === "seated") this.answer();
    if (message.type === "refused" && message.request === MOVE_REQUEST) {
      this.stop(); // A step that a predator took on its own must not be tried again and again.
      this.#isSent = false;
      this.#typed = [];
    }
  }
}
