// The lists of saves and of replays.
import { confirmThen } from "../dialogs.js";
import { button, capital, element, link, nameOf } from "../dom.js";
import { art } from "../frame.js";
import { route } from "../routes.js";
import { pictureOf } from "./modes.js";
import { about, createPagedList, row, rows } from "./paged.js";

/**
 * @typedef {import("../session.js").Session} Session
 * @typedef {import("../session.js").Screen} Screen
 */

const SAFARI_MARK = " (safari)";

/** @param {number} seconds */
const when = seconds =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(title: string, list: HTMLElement) => HTMLElement} */
const sheet = (title, list) =>
  element("div", "sheet", element("h1", "", title), element("div", "card", list));

/** @type {(session: Session) => Screen} */
export function savesScreen(session) {
  const list = createPagedList(session, { type: "list_saves" },
    "You have no saves. In a match, choose Menu and then Save.");

  /** @type {(save: import("../messages.js").RecordSummary, owner?: string) => HTMLElement} */
  const saveRow = ({ id, name, game, players, turn, time }, owner) => row(art(pictureOf(game)),
    nameOf(name), `${players} · turn ${turn} · ${when(time)}${owner ? ` · by ${owner}` : ""}`,
    about(button("Delete", () => confirmThen("Delete",
      owner ? `${owner} keeps this save. It only leaves your list.` : `“${name}” will be gone.`,
      () => session.send({ type: "delete_save", id })), "quiet"), name),
    about(button("Load", () => session.send({ type: "load", id })), name));

  return {
    title: "Saves",
    element: sheet("Saves", list.element),
    start: list.start,
    receive(message) {
      if (message.type === "saves") list.show(message,
        rows(message.items.map((save, index) => saveRow(save, message.owners[index]))));
    },
  };
}

/** @param {import("../messages.js").RecordSummary} record */
function replayRow({ id, name, game, players, result, time }) {
  // A safari is stored under Life's name, and only its result tells it apart.
  const isSafari = game === "life" && result.endsWith(SAFARI_MARK);
  const [kind, outcome] = isSafari ? ["safari", result.replace(SAFARI_MARK, "")] : [game, result];
  return row(art(pictureOf(game, kind)), nameOf(players || name),
    `${capital(kind)} · ${outcome} · ${when(time)}`,
    about(link("Watch", route("replay", id)), players || name));
}

/** @type {(session: Session) => Screen} */
export function replaysScreen(session) {
  const list = createPagedList(session, { type: "list_replays" },
    "No match has been played here yet.");
  return {
    title: "Replays",
    element: sheet("Replays", list.element),
    start: list.start,
    receive(message) {
      if (message.type === "replays") list.show(message, rows(message.items.map(replayRow)));
    },
  };
}
