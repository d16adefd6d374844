// Who is in the room: the seats, the score and the queue.
import { capital, element, nameOf, plural } from "../dom.js";

/** @typedef {import("./facts.js").Facts} Facts */

/**
 * @param {Facts} facts
 * @param {(player: Facts["players"][0]) => string | false} remark What to say beside each.
 */
export function seatList({ entered, players }, remark) {
  return element("ul", "seats", ...players.map(player => {
    const { name, seat, isMine, stand_in, connected, bot } = player;
    const notes = [capital(entered.schema.sides[seat] ?? ""), isMine && "you",
      stand_in ? "a bot is standing in" : name && !connected && !bot && "away"];
    return element("li", name ? "" : "muted",
      element("span", `number seat-${seat}`, String(seat + 1)),
      element("div", "", element("b", "", nameOf(name || "Empty seat")), " ",
        element("small", "", notes.filter(Boolean).join(" · "))),
      element("span", "", remark(player)));
  }));
}

/** @param {import("../messages.js").Score} score */
const scorer = ({ name, extra_seat }) => name + (extra_seat ? ` #${extra_seat + 1}` : "");

/**
 * A name may end in a digit, so the count needs a sign of its own.
 * @type {(score: import("../messages.js").Score, wins: number) => string}
 */
const tally = (score, wins) => `${scorer(score)} ×${wins}`;

/**
 * Returns the series' winners or its score, or nothing if there is none.
 * @param {Facts} facts
 */
function seriesText({ room: { party: { first_to, scores } } }) {
  const champions = scores.filter(({ series_wins }) => series_wins >= first_to).map(scorer);
  const leaders = scores.filter(({ series_wins }) => series_wins > 0);
  return first_to > 0 && (champions.length > 0
    ? `${champions.join(" and ")} won the series, first to ${first_to}!`
    : [`First to ${first_to}`, ...leaders.map(score => tally(score, score.series_wins))]
      .join(" · "));
}

/** @param {Facts} facts */
function queueText({ room: { party }, players }) {
  const leaving = players.filter(({ seat }) => party.leaving_seats >> seat & 1);
  return party.queue.length > 0 && `Queue: ${party.queue.map((name, place) =>
    leaving[place] ? `${name} (in for ${leaving[place].name})` : name).join(", ")}`;
}

/** @param {Facts} facts */
function winsText({ room: { party } }) {
  const [first] = party.scores;
  // Someone who plays both sides of a team has nobody to compare their wins with.
  if (party.scores.every(({ name, wins }) => name === first.name && wins === first.wins))
    return false;
  const wins = party.scores.filter(score => score.wins > 0).map(score => tally(score, score.wins));
  return wins.length > 0 && `Wins: ${wins.join(" · ")}`;
}

/** @param {Facts} facts */
export const standings = facts => [seriesText(facts), winsText(facts), queueText(facts)]
  .map(text => text && element("p", "", text));

/** @param {Facts} facts */
export function partySummary(facts) {
  const { party, watchers } = facts.room;
  const owner = facts.players.find(({ name }) => name && name === party.owner);
  return [element("h2", "", "Players"), seatList(facts, player => player === owner && "owner"),
    ...standings(facts), watchers > 0 && element("p", "", plural(watchers, "spectator"))];
}
