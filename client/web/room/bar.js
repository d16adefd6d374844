// Above the board: the room's name and buttons, and a line for a level's lesson or for a vote.
import { PHASE } from "../board/mirror.js";
import { capital, element, nameOf, plural } from "../dom.js";
import { backLink, unencryptedBadge } from "../frame.js";
import { route } from "../routes.js";

/**
 * @typedef {import("./facts.js").Facts} Facts
 * @typedef {import("./actions.js").Actions} Actions
 * @typedef {import("../dom.js").Child} Child
 */

const HURRY_SECONDS = 10;

/** @type {(facts: Facts, actions: Actions, seconds: number) => Child[]} */
export function barContent(facts, actions, seconds) {
  const { entered, room, gameId, isSeated, isLive, mustMove } = facts;
  const clock = room.phase === PHASE.playing && room.move_clock_ms > 0 &&
    element("b", mustMove && seconds <= HURRY_SECONDS ? "clock hurry" : "clock", `${seconds} s`);
  // What matters most comes first, since a phone cuts the line short.
  const status = [room.ranked && "ranked",
    room.daily.day ? "Daily hunt" : capital(gameId),
    !isSeated && (facts.isQueued ? "queued" : "watching")];
  return [backLink("Lobby", route()),
    element("div", "heading", element("h1", "", nameOf(entered.room)),
      element("small", "", clock, status.filter(Boolean).join(" · "))),
    unencryptedBadge(),
    // A world's seat is only for its keeper, so the queue for that stays in the menu.
    element("div", "tools", actions.undo() || actions.pause(),
      isLive && (facts.hasOpenSeat || !facts.isWorld) && actions.sit(), actions.invite("wide"))];
}

/** @type {(facts: Facts, actions: Actions) => Child} */
export function stripContent({ room: { level, party }, isLive, hasVoted, otherPeople }, actions) {
  const asking = otherPeople.find(({ voted }) => voted);
  const wish = party.wants_end ? "end the match" : "restart";
  const reason = party.wants_end ? " and choose another game" : "";
  if (isLive && (asking || hasVoted)) return element("p", "",
    hasVoted ? `Waiting for the others to ${wish}…`
      : `${asking?.name} wants to ${wish}${reason}. To say no, play on.`,
    actions.restart());
  // The lessons are written for a terminal, as in "bugs (b)".
  const lesson = level.lesson.replace(/ \(\S\)/g, "").replace("The arrow keys move", "You move");
  return level.number > 0 && element("p", "",
    element("b", "", `Level ${level.number}: ${level.title}. `),
    `${lesson} Par is ${plural(level.par, "turn")}.`);
}
