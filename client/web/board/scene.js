// A scene is all that a painter is given: one match, the canvas, and ways to ask and to tell.
import { Reader } from "./reader.js";

/**
 * A painter is all that the page knows of a game.
 * @typedef {object} Painter
 * @property {(jumped: boolean) => void} step Sees every step. After a jump it did not see the last.
 * @property {() => void} draw
 * @property {() => string} progress A few words, such as "Turn 14".
 * @property {() => string} summary The board in words, for a screen reader.
 * @property {() => import("../dom.js").Child[]} panel
 * @property {(way: number, event?: KeyboardEvent) => void} steer Takes a direction key or a swipe.
 * @property {(x: number, y: number) => void} tap
 * @property {(x: number, y: number) => void} [drag] If it has this, there are no swipes.
 * @property {(factor: number) => void} [zoom]
 * @property {(message: import("../messages.js").Message) => void} [receive]
 * @property {() => void} [close]
 * @property {Action[]} [actions]
 * @typedef {{label: string, key: string, run: () => void, shown: () => unknown}} Action
 */

export class Scene extends Reader {
  /**
   * The latest sentences about the match, newest first.
   * @type {{text: string, times: number}[]}
   */
  news = [];
  /**
   * Who has played each seat, even if they have left.
   * @type {string[]}
   */
  #names = [];

  /**
   * @param {import("./mirror.js").Mirror} mirror
   * @param {import("./stage.js").Stage} stage
   * @param {import("../messages.js").Send | null} send It is null in a replay.
   * @param {import("./predict/predictor.js").Predictor} predictor
   */
  constructor(mirror, stage, send, predictor) {
    super(mirror);
    this.stage = stage;
    this.send = send;
    this.predictor = predictor;
  }

  /**
   * What happens again is counted, since two lines that are the same would look like a mistake.
   * @param {string} text
   */
  say(text) {
    const told = this.news.find(each => each.text === text);
    const others = this.news.filter(each => each !== told);
    this.news = [{ text, times: (told?.times ?? 0) + 1 }, ...others.slice(0, 3)];
  }

  /** @param {number} seat */
  name(seat) {
    const name = this.room.players[seat]?.name || (this.isOver && this.#names[seat]);
    return (this.#names[seat] = name || `Player ${seat + 1}`);
  }

  /**
   * A name for a sentence, with the seat's number if the player has several.
   * @param {number} seat
   */
  who(seat) {
    const name = this.name(seat);
    const isShared = this.room.players.filter(player => player.name === name).length > 1;
    return isShared ? `${name} (${seat + 1})` : name;
  }

  /**
   * What to add to a name: whose seat it is, and how far away they are.
   * @param {number} seat
   */
  note(seat) {
    const player = this.room.players[seat],
      delay = this.room.delays_ms?.[seat];
    if (!this.send || !player) return "";
    if (player.stand_in && !this.isOver) return "bot for now";
    return [this.mirror.holds(seat) && "you", delay > 9 && `${delay} ms`]
      .filter(Boolean)
      .join(", ");
  }

  /**
   * At a shared keyboard WASD steers the first seat.
   * @param {KeyboardEvent} [event]
   */
  seatOf(event) {
    const seats = this.ownSeats;
    return (event?.key.startsWith("Arrow") ? seats[1] : null) ?? seats[0];
  }
}
