// Where a player's own snake or predator will be a few ticks after the latest view. This follows
// the forecasts in client/predict, and tests/e2e/test_web_forecast.py holds it to them.
import { inside, same, step, stepWrapped } from "../grid.js";

/**
 * @typedef {import("../grid.js").Cell} Cell
 * @typedef {import("../reader.js").Reader} Reader
 * @typedef {{seat: number, direction: number, turn: number, serial: number}} Move
 * @typedef {{body: Cell[], crawled: number, heading: number}} Runner
 */

const QUEUE_MAX = 3,
  JET_CELLS = 3,
  EFFECT_TICKS = 150,
  MEALS_MAX = 32;
/** Ticks between steps. */
export const PACES = { fast: 2, normal: 3, slow: 5 };

/**
 * Queues a turn, unless it changes nothing or leads into the neck.
 * @param {number[]} turns
 * @param {number} heading
 * @param {Cell[]} body
 * @param {number} way
 */
export function addTurn(turns, heading, body, way) {
  const last = turns.at(-1) ?? heading;
  const hasNeck = body.length > 1 && (turns.length > 0 || !same(body[0], body[1]));
  if (way !== last && turns.length < QUEUE_MAX && !(hasNeck && way === (last + 2) % 4))
    turns.push(way);
}

/** @param {number} turn @param {number} fast @param {number} slow The last ticks of the effects. */
function stepsOn(turn, fast, slow) {
  const pace = turn <= fast ? PACES.fast : turn <= slow ? PACES.slow : PACES.normal;
  return (turn - Math.max(fast, slow)) % pace === 0;
}

/**
 * @param {Reader} reader
 * @param {number} seat
 * @param {number} until The last tick to play.
 * @param {Move[]} moves Those that the server has not taken yet.
 * @param {number[]} queued The turns that it has taken, and the snake has not made.
 * @returns {Runner}
 */
export function forecastSnake(reader, seat, until, moves, queued) {
  const { view } = reader,
    turns = [...queued],
    pending = [...moves],
    body = [...view.seats[seat].body];
  let [heading, growing, lives, fast, slow, unstoppable] = [
    "heading",
    "growing",
    "lives",
    "fast",
    "slow",
    "unstoppable",
  ].map(name => reader.rawSeat(seat, name));
  let { crawled } = view.seats[seat],
    turn = view.turn;
  const eaten = new Set(),
    invincible = reader.rawSeat(seat, "invincible");

  /** @param {Cell} cell */
  function itemAt(cell) {
    for (const item of view.entities.values()) {
      if (!same(item, cell)) continue;
      const expires = reader.rawField(item, "expires");
      return eaten.has(item) || (expires && expires < turn) ? null : item;
    }
    return null;
  }

  /** @type {(cells: Cell[], leaving: number, cell: Cell) => boolean} */
  const covers = (cells, leaving, cell) =>
    cells.some((each, i) => i < cells.length - leaving && same(each, cell));

  /**
   * Another snake counts only where it will still be.
   * @param {Cell} target
   * @param {boolean} isBrick
   */
  function crashes(target, isBrick) {
    if (lives > 0 || turn <= invincible) return false;
    if (!reader.info("wrap") && !inside(step(body[0], heading), view)) return true;
    const mostSteps = Math.floor((turn - view.turn) / PACES.fast) + 1 + JET_CELLS;
    return (
      covers(body, growing ? 0 : 1, target) ||
      (turn > unstoppable &&
        (isBrick ||
          view.seats.some((other, i) => i !== seat && covers(other.body, mostSteps, target))))
    );
  }

  /** Takes one step, and the cells of any jet. Returns false if it stopped short of a crash. */
  function advance() {
    heading = turns.shift() ?? heading;
    for (let cells = 1; cells > 0; cells--) {
      const target = stepWrapped(body[0], heading, view),
        item = itemAt(target);
      const kind = item && reader.kind(item);
      if (crashes(target, kind === "brick")) return false;
      body.unshift(target);
      if (!growing) body.pop();
      crawled++;
      growing = 0;
      if (!item || (kind === "brick" && turn > unstoppable) || eaten.size === MEALS_MAX) continue;
      eaten.add(item);
      if (kind === "fast") [fast, slow] = [turn + EFFECT_TICKS, 0];
      if (kind === "slow") [fast, slow] = [0, turn + EFFECT_TICKS];
      if (kind === "unstoppable") unstoppable = turn + EFFECT_TICKS;
      if (kind === "fruit") growing = 1;
      if (kind === "life") lives++;
      if (kind === "jet") cells += JET_CELLS;
    }
    return true;
  }

  while (++turn <= until) {
    for (const way of due(pending, seat, turn)) addTurn(turns, heading, body, way);
    if (stepsOn(turn, fast, slow) && !advance()) break;
  }
  return { body, crawled, heading };
}

/**
 * The same for a safari, whose view shows the queued turns as digits.
 * @param {Reader} reader
 * @param {number} seat
 * @param {number} until
 * @param {Move[]} moves
 * @returns {Runner}
 */
export function forecastHunter(reader, seat, until, moves) {
  const { view } = reader,
    pending = [...moves],
    {
      body: [start],
      crawled,
    } = view.seats[seat];
  const turns = [...`${reader.seat(seat, "queued") || ""}`]
    .reverse()
    .map(digit => Number(digit) - 1);
  let at = start,
    heading = reader.seat(seat, "heading");
  for (let turn = view.turn + 1; turn <= until; turn++) {
    for (const way of due(pending, seat, turn)) addTurn(turns, heading, [at], way);
    heading = turns.shift() ?? heading;
    if (reader.info("wrap") || inside(step(at, heading), view)) at = stepWrapped(at, heading, view);
  }
  return { body: [at], crawled, heading };
}

/**
 * Takes the moves that are due off the front, and returns the ways of one seat's.
 * @param {Move[]} pending
 * @param {number} seat
 * @param {number} turn
 */
function due(pending, seat, turn) {
  const waiting = pending.findIndex(move => move.turn > turn);
  return pending
    .splice(0, waiting < 0 ? Infinity : waiting)
    .filter(move => move.seat === seat)
    .map(move => move.direction);
}
