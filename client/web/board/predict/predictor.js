// Real-time play: keeps the clock, stamps moves, notices a stall, and shows the player's own
// runners ahead. It follows client/predict/predictor.c, and docs/netcode.md has the design.
import { clamp } from "../grid.js";
import { PACE } from "../mirror.js";
import { Reader } from "../reader.js";
import { ServerClock } from "./clock.js";
import { addTurn, forecastHunter, forecastSnake } from "./forecast.js";

const FIRST_PROBES = 8,
  FIRST_PROBE_GAP_MS = 40,
  PROBE_GAP_MS = 400,
  PROBE_WITH_MOVE_GAP_MS = 150;
const STALL_MS = 500,
  STALL_SLACK_MS = 250,
  COAST_MS = 450;
const AHEAD_MAX_TICKS = 128,
  UNDRAWN_TICKS_MAX = 2,
  HELD_MOVES_MAX = 16;

export class Predictor {
  #clock = new ServerClock();
  /**
   * When the next tick is due, if that is known.
   * @type {import("../../messages.js").Clock | null}
   */
  #schedule = null;
  #wantsSchedule = true;
  #isAsking = false;
  #askedAt = -Infinity;
  #shownTurn = 0;
  #serial = 0;
  #timer = 0;
  /**
   * Sent, and not taken yet.
   * @type {import("./forecast.js").Move[]}
   */
  #moves = [];
  /**
   * The turns that the rules have queued for each snake.
   * @type {{turns: number[], crawled: number}[]}
   */
  #queues = [];
  /** @type {Reader | null} */
  #reader = null;

  /**
   * @param {import("../mirror.js").Mirror} mirror
   * @param {import("../../messages.js").Send | null} send
   * @param {() => void} onStall
   */
  constructor(mirror, send, onStall, now = () => Math.floor(performance.now())) {
    this.mirror = mirror;
    this.send = send;
    this.onStall = onStall;
    this.now = now;
  }

  /** A reader of the match, if it is in real time. */
  get match() {
    const { entered, view, room } = this.mirror;
    if (!view || !room || entered?.schema.pace !== PACE.ticks) return null;
    if (this.#reader?.schema !== entered.schema) this.#reader = new Reader(this.mirror);
    return this.#reader;
  }

  /** The same, if it is also running. */
  get running() {
    const match = this.match;
    return match?.isPlaying && match.room.interval_ms > 0 ? match : null;
  }

  get stallsAt() {
    return this.#askedAt + Math.max(STALL_MS, this.#clock.delay + STALL_SLACK_MS);
  }
  get isStalled() {
    return this.#isAsking && this.now() >= this.stallsAt;
  }

  /** @param {Reader} match @param {number} seat */
  isAlive(match, seat) {
    const { length } = match.view.seats[seat].body;
    return match.schema.game === "snake"
      ? length > 1 && match.seat(seat, "alive") > 0
      : length === 1;
  }

  /** @param {Reader} match @param {number} seat */
  steers(match, seat) {
    return (
      this.mirror.holds(seat) && !match.room.players[seat].stand_in && this.isAlive(match, seat)
    );
  }

  forgetSchedule() {
    this.#schedule = null;
    this.#shownTurn = 0;
    this.#wantsSchedule = this.running !== null;
  }

  /** @param {import("../../messages.js").Message} message */
  receive(message) {
    const match = this.match;
    if (message.type === "clock" && this.#isAsking) {
      this.#clock.add(
        this.#askedAt,
        this.now(),
        message,
        !!this.#schedule && !match?.room.counting_down,
      );
      this.#schedule = message.turn > 0 ? message : null;
      this.#wantsSchedule = this.#isAsking = false;
    } else if (message.type === "taken") {
      const move = this.#moves.find(({ serial }) => serial === message.serial);
      this.#moves = this.#moves.filter(each => each !== move);
      if (move && match && !message.dropped && this.isAlive(match, move.seat)) {
        const { body, crawled } = match.view.seats[move.seat],
          turns = this.#queues[move.seat]?.turns ?? [];
        addTurn(turns, match.seat(move.seat, "heading"), body, move.direction);
        this.#queues[move.seat] = { turns, crawled };
      }
    } else if (message.type === "seated" || message.type === "snapshot") {
      this.#moves = [];
      this.#queues = [];
      this.forgetSchedule();
    } else if (message.type === "room" && !(this.running && this.#schedule)) {
      this.forgetSchedule();
    } else if (message.type === "diff" && match) {
      this.#queues.forEach((queue, seat) => {
        const { crawled } = match.view.seats[seat];
        if (!this.isAlive(match, seat)) queue.turns = [];
        else if (crawled !== queue.crawled) queue.turns.shift();
        queue.crawled = crawled;
      });
    }
    this.ask();
  }

  /** Only one probe is ever unanswered, so a stall in either direction silences the page. */
  ask(gap = PROBE_GAP_MS) {
    clearTimeout(this.#timer);
    if (!this.send || !this.mirror.seats || !this.match) return;
    const now = this.now(),
      isUrgent = this.#clock.up.length < FIRST_PROBES || this.#wantsSchedule;
    const wait = this.#askedAt + (isUrgent ? FIRST_PROBE_GAP_MS : gap) - now;
    if (!this.#isAsking && wait <= 0) {
      this.#isAsking = true;
      this.#askedAt = now;
      this.send({ type: "probe", delay_ms: this.#clock.delay, lag_ms: this.#clock.lag });
    }
    this.#timer = this.#isAsking
      ? setTimeout(this.onStall, this.stallsAt - now + 1)
      : setTimeout(() => this.ask(), wait);
  }

  /**
   * The last tick that a move sent now is too late for. It stops soon after the board does.
   * @param {Reader} match
   * @param {import("../../messages.js").Clock} schedule
   */
  turnNow({ view, room }, schedule) {
    const since = this.now() + this.#clock.lead - schedule.due_at;
    const turn = schedule.turn + (since < 0 ? -1 : Math.floor(since / room.interval_ms));
    const reach = Math.floor(
      (Math.max(this.#clock.lag, schedule.level_ms) + COAST_MS) / room.interval_ms,
    );
    return clamp(
      Math.max(turn, this.#shownTurn),
      view.turn,
      view.turn + Math.min(reach, AHEAD_MAX_TICKS),
    );
  }

  /**
   * Sends a move, stamped for the board that was last shown.
   * @param {number} seat
   * @param {number} direction
   */
  move(seat, direction) {
    const match = this.running,
      move = { seat, direction, turn: 0, serial: 0 };
    if (!match || match.room.players[seat].stand_in) return;
    if (this.steers(match, seat)) {
      const last = this.#moves.filter(each => each.seat === seat).at(-1);
      if (this.#moves.length === HELD_MOVES_MAX || last?.direction === direction) return;
      if (this.#schedule)
        move.turn =
          1 + Math.max(this.#shownTurn, this.turnNow(match, this.#schedule) - UNDRAWN_TICKS_MAX);
      move.serial = ++this.#serial;
      this.#moves.push(move);
    }
    this.send?.({ type: "move", step: this.mirror.step, ...move });
    this.ask(PROBE_WITH_MOVE_GAP_MS);
  }

  /**
   * Every seat's runner, as it should be drawn now.
   * @param {Reader} reader
   * @returns {import("./forecast.js").Runner[]}
   */
  show(reader) {
    const schedule = this.running && this.#schedule;
    if (schedule) this.#shownTurn = this.turnNow(reader, schedule);
    const forecast = reader.schema.game === "snake" ? forecastSnake : forecastHunter;
    return reader.view.seats.map(({ body, crawled }, seat) =>
      schedule && this.steers(reader, seat)
        ? forecast(reader, seat, this.#shownTurn, this.#moves, this.#queues[seat]?.turns ?? [])
        : { body, crawled, heading: reader.seat(seat, "heading") },
    );
  }

  close() {
    clearTimeout(this.#timer);
  }
}
