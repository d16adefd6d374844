// The box over the board: waiting for players, the ready check, a pause and the result.
import { PHASE } from "../board/mirror.js";
import { element, link, plural, sentence, stars } from "../dom.js";
import { OUTCOME, parseSettings } from "../protocol.js";
import { route } from "../routes.js";
import { seatList, standings } from "./party.js";

/**
 * @typedef {import("./facts.js").Facts} Facts
 * @typedef {import("../dom.js").Child} Child
 * @typedef {{title: string, body: Child[], buttons: Child[]}} Panel
 * @typedef {(facts: Facts, actions: import("./actions.js").Actions, seconds: number) => Panel} Draw
 */

/** @param {string | false | 0 | undefined} text */
const line = text => text && element("p", "", text);

/** @type {Draw} */
const waiting = (facts, actions) => ({
  title: `Waiting for ${plural(facts.emptySeats.length, "more player")}`,
  body: [seatList(facts, () => "")],
  buttons: [actions.sit(), actions.invite(facts.isSeated ? "primary" : ""), actions.addBot(),
    actions.playAlone()],
});

/** @type {Draw} */
const readyCheck = (facts, actions, seconds) => ({
  title: "Ready?",
  body: [
    seatList(facts, ({ seat }) => facts.room.unready_seats >> seat & 1 ? "not yet" : "✓ ready"),
    line(seconds && `It starts in ${seconds} s.`),
  ],
  buttons: [actions.vote("Ready"), actions.sit()],
});

/** @type {Draw} */
function paused({ room, players, otherPeople }, actions, seconds) {
  const away = [...new Set(otherPeople.filter(one => !one.connected).map(({ name }) => name))];
  const isWaiting = room.paused_by < 0 && away.length > 0, pauser = players[room.paused_by];
  return {
    title: isWaiting ? `Waiting for ${away.join(" and ")}`
      : pauser && !pauser.isMine ? `Paused by ${pauser.name}` : "Paused",
    body: [line(seconds ? `Play goes on in ${seconds} s.`
      : isWaiting && "Play goes on once everyone is here.")],
    buttons: [actions.pause(isWaiting ? "Go on with a bot" : "Resume", "primary")],
  };
}

/** @param {Facts} facts */
function headline({ view: { result, seats }, players, isSeated, sharesKeyboard }) {
  if (result.outcome === OUTCOME.draw) return "A draw";
  if (result.outcome !== OUTCOME.won) return "Game over";
  if (result.winner < 0) return isSeated ? "You win!" : "The players win";
  const { place } = seats[result.winner];
  const winners = players.filter(({ seat }) =>
    seat === result.winner || place > 0 && seats[seat].place === place);
  if (!sharesKeyboard && winners.some(({ isMine }) => isMine)) return "You win!";
  const names = winners.map(({ name, seat, isMine, stand_in }) =>
    name && !isMine && !stand_in ? name : `Player ${seat + 1}`);
  return `${names.join(" and ")} win${names.length > 1 ? "" : "s"}`;
}

/** @type {(facts: Facts, seconds: number) => Child} */
function voteLine({ room, otherPeople, hasVoted, isSeated }, seconds) {
  const asking = otherPeople.find(({ voted }) => voted);
  const undecided = otherPeople.find(({ voted, connected }) => connected && !voted);
  const wish = room.level.number ? `level ${room.level.proposed}` : "another match";
  return line(hasVoted ? undecided && `Waiting for ${undecided.name} to agree…`
    : asking && `${asking.name} wants ${wish}.${
      isSeated && seconds ? ` Your seat is kept for ${seconds} s.` : ""}`);
}

/** @type {Draw} */
function levelResult(facts, actions, seconds) {
  const { room: { level }, view } = facts, isWon = view.result.outcome === OUTCOME.won;
  const isAsked = facts.otherPeople.some(({ voted }) => voted);
  const next = isAsked ? level.proposed : level.number + Number(isWon);
  return {
    title: !isWon ? "The level is lost"
      : next > level.count ? "The last level is won!" : "Level won!",
    body: [isWon && stars(level.stars), line(isWon
      ? `It took ${plural(view.turn, "turn")}, and par is ${level.par}.`
      : sentence(view.result.reason)), voteLine(facts, seconds)],
    buttons: [next <= level.count &&
        actions.voteForLevel(isAsked ? "Agree" : isWon ? "Next level" : "Retry", next),
    next !== level.number && actions.retryLevel(), actions.undo(), actions.sit(),
    link("All levels", route("new", facts.gameId, "campaign"))],
  };
}

/** @type {Draw} */
function result(facts, actions, seconds) {
  const { room: { daily, party }, view } = facts;
  const players = [...facts.players].filter(({ name }) => name)
    .sort((a, b) => view.seats[a.seat].place - view.seats[b.seat].place);
  // A duel's reason is told from the winner's side, which would mislead the loser.
  const loser = players.find(({ seat }) => seat !== view.result.winner)?.name;
  const reason = view.result.reason.replace(/^the other snake/, words => loser ?? words);
  const countsMeals = facts.gameId === "safari" ||
    facts.gameId === "hunt" && parseSettings(party.settings).rivals !== "on";
  return {
    title: headline(facts),
    body: [line(sentence(reason, players)),
      !facts.isWorld && seatList({ ...facts, players }, ({ seat, rating, rating_change }) =>
        plural(view.seats[seat].score, countsMeals ? "meal" : "point") + (rating
          ? `\nrating ${rating} (${rating_change < 0 ? "" : "+"}${rating_change})` : "")),
      line(daily.place &&
        `It took ${plural(view.turn, "turn")}: place ${daily.place} of ${daily.winners} today.`),
      line(daily.day && "Playing again is practice. A new board comes at 00:00 UTC."),
      ...standings(facts), voteLine(facts, seconds)],
    buttons: [actions.vote(party.leaving_seats ? "Next match"
      : facts.otherPeople.length ? "Rematch" : "Play again"),
    actions.sit(), actions.undo(), actions.changeGame(),
    daily.day && link("Today's table", route("rankings", facts.gameId, "today"))],
  };
}

/**
 * Chooses the box for the room's phase, or none.
 * @type {(facts: Facts) => Draw | null}
 */
export function panelFor({ room, isWorld }) {
  if (room.phase === PHASE.waiting) return room.unready_seats ? readyCheck : waiting;
  if (room.phase === PHASE.over) return room.level.number ? levelResult : result;
  return room.phase === PHASE.paused && !isWorld ? paused : null;
}
