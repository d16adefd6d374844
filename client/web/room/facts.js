// What the room's messages mean for this player.
import { PACE, PHASE } from "../board/mirror.js";
import { gameIdOf } from "../screens/modes.js";

const STARS_MAX = 3;

/**
 * Returns null until the room and its board are here.
 * @param {import("../session.js").Session} session
 */
export function roomFacts(session) {
  const { mirror } = session, { entered, room, view } = mirror;
  if (!entered || !room || !view) return null;
  const { schema } = entered;
  const players = room.players.map((player, seat) =>
    ({ ...player, seat, isMine: mirror.holds(seat) }));
  const mine = players.filter(({ isMine }) => isMine);
  const isLive = room.phase === PHASE.playing || room.phase === PHASE.paused;
  return {
    entered, room, view, players, isLive,
    gameId: gameIdOf(schema),
    isWorld: schema.pace === PACE.free,
    isSeated: mine.length > 0,
    mustMove: mirror.holds(view.prompt.seat),
    sharesKeyboard: mine.length > 1,
    isOwner: room.party.owner === session.name,
    isQueued: room.party.queue.includes(session.name),
    hasVoted: mine.some(({ voted }) => voted),
    hasOpenSeat: players.some(({ open }) => open),
    emptySeats: players.filter(({ name }) => !name),
    otherPeople: players.filter(({ name, bot, isMine }) => name && !bot && !isMine),
    /** Whether giving the match up now would count as a loss. */
    isAtStake: isLive && room.ranked && !room.cut_off && !session.isGuest && mine.some(({ seat }) =>
      !view.seats[seat]?.place && !(room.exempt_seats >> seat & 1)),
  };
}

/** @typedef {NonNullable<ReturnType<typeof roomFacts>>} Facts */

/**
 * What the player must agree to before a hint, or false if it costs nothing.
 * @param {Facts} facts
 */
export function hintWarning({ isAtStake, room: { level }, view }) {
  if (isAtStake) return "This match is ranked, and a hint gives it up as a loss.";
  return level.stars === STARS_MAX && view.turn <= level.par &&
    "A hint costs the third star, until you start the level again.";
}
