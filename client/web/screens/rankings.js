// The rankings, with a link for each table of each game.
import { capital, element, nameOf } from "../dom.js";
import { PAGE_SIZE } from "../protocol.js";
import { route } from "../routes.js";
import { createPagedList } from "./paged.js";

/**
 * @typedef {import("../messages.js").RankingRow} Row
 * @typedef {{title: string, help: string, columns: Record<string, (row: Row) => string | number>,
 *   request: {table: number, recent_day?: number, game?: string}}} Table
 */

/** @type {Table["columns"]} */
const TALLY = { Played: row => row.played, Won: row => row.won };

/**
 * These are in the order of their numbers.
 * @type {Table[]}
 */
const TABLES = [
  { title: "Ratings", help: "From matches between players. The margin shrinks as you play.",
    columns: { Rating: row => `${row.value} ±${row.extra}`, ...TALLY }, request: { table: 0 } },
  { title: "High scores", help: "Each player's best score in a match played alone.",
    columns: { Score: row => row.value, Played: TALLY.Played }, request: { table: 1 } },
  { title: "Fewest turns", help: "Each player's quickest win.",
    columns: { Turns: row => row.value, ...TALLY }, request: { table: 2 } },
  { title: "Streaks", help: "Wins in a row. Leaving a ranked match loses it.",
    columns: { Longest: row => row.value, Now: row => row.extra, ...TALLY },
    request: { table: 3 } },
];

/** @type {(game: import("../messages.js").Game) => Table[]} */
const tablesOf = game => [
  ...TABLES.filter((_, number) => game.tables >> number & 1),
  ...(game.options.some(({ name }) => name === "daily") ? ["Today", "Yesterday"] : [])
    .map((title, index) => ({ title, help: "The winners of the daily board.",
      columns: { Turns: TABLES[2].columns.Turns }, request: { table: 2, recent_day: index + 1 } })),
  ...game.ladders.map(name => ({ ...TABLES[0], title: `${capital(name)} ladder`,
    help: "Bots that the server pairs by rating.",
    request: { table: 0, game: `ladder/${name}` } })),
];

/** @param {Table} table */
const slug = table => table.title.toLowerCase().replaceAll(" ", "-");

/** @type {(label: string, href: string, isCurrent: boolean) => HTMLElement} */
const tab = (label, href, isCurrent) =>
  element("a", { href, "aria-current": isCurrent && "page" }, label);

/**
 * @param {import("../session.js").Session} session
 * @param {string} [gameName]
 * @param {string} [tableName]
 * @returns {import("../session.js").Screen}
 */
export function rankingsScreen(session, gameName, tableName) {
  const games = session.games.filter(game => tablesOf(game).length > 0);
  const game = games.find(({ name }) => name === gameName) ?? games[0];
  const tables = tablesOf(game), table = tables.find(each => slug(each) === tableName) ?? tables[0];
  const request = { type: "list_rankings", game: game.name, recent_day: 0, ...table.request };
  const list = createPagedList(session, request,
    "Nobody is here yet. A match counts if it has the standard options.");

  /** @type {(row: Row, place: number) => HTMLElement} */
  const tableRow = (row, place) => element("tr", row.name === session.name ? "mine" : "",
    element("td", "", String(place)),
    element("th", { scope: "row" }, nameOf(row.name), row.bot && " (bot)",
      row.name === session.name && " (you)"),
    ...Object.values(table.columns).map(cell => element("td", "", String(cell(row)))));

  return {
    title: "Rankings",
    element: element("div", "sheet", element("h1", "", "Rankings"),
      element("nav", { class: "tabs", "aria-label": "Game" },
        ...games.map(each => tab(each.title, route("rankings", each.name), each === game))),
      element("div", "card",
        element("nav", { class: "tabs", "aria-label": "Table" }, ...tables.map(each =>
          tab(each.title, route("rankings", game.name, slug(each)), each === table))),
        element("p", "muted", table.help), list.element)),
    start: list.start,
    receive(message) {
      if (message.type !== "rankings" || message.game !== request.game ||
          message.table !== request.table || message.daily.recent_day !== request.recent_day)
        return;
      list.show(message, element("table", "",
        element("tr", "", ...["#", "Name", ...Object.keys(table.columns)]
          .map(heading => element("th", { scope: "col" }, heading))),
        ...message.items.map((row, index) => tableRow(row, message.page * PAGE_SIZE + index + 1))));
    },
  };
}
