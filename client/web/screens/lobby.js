// The lobby: the games, the open rooms, who is online, and their chat.
import { capital, element, link, nameOf, plural } from "../dom.js";
import { art } from "../frame.js";
import { route } from "../routes.js";
import { createChat } from "./chat.js";
import { offeredGames, pictureOf } from "./modes.js";
import { about, createPagedList, row, rows } from "./paged.js";
import { createPeopleList } from "./people.js";

const PHASES = ["waiting", "playing", "paused", "between matches"];

/** @param {import("../messages.js").RoomSummary} room */
function roomRow({ name, game, variant, phase, open_seats, watchers, locked }) {
  const facts = [capital(variant || game), PHASES[phase],
    open_seats ? `${plural(open_seats, "seat")} free` : "full",
    watchers && `${watchers} watching`, locked && "needs a password"];
  // A narrow screen must not part a number from its noun.
  const line = facts.filter(Boolean).join(" · ").replace(/(\d) /g, "$1\u00a0");
  return row(art(pictureOf(game, variant)), nameOf(name), line,
    about(link("Watch", route("watch", name), "button quiet"), name),
    about(link(open_seats ? "Join" : "Queue", route("room", name)), name));
}

/** @param {import("../messages.js").RoomSummary} room */
const isEmpty = room => room.open_seats === room.seat_count && !room.watchers;

/** @type {(session: import("../session.js").Session) => import("../session.js").Screen} */
export function lobbyScreen(session) {
  const rooms = createPagedList(session, { type: "list_rooms" }, "No room is open. Start one!");
  const people = createPeopleList(session);
  const chat = createChat(session);
  return {
    title: "Lobby",
    element: element("div", "lobby",
      element("h1", "", "What shall we play?"),
      element("div", "games", ...offeredGames(session.games).map(({ id, title, summary }) =>
        element("a", { class: "card", href: route("new", id) }, art(id),
          element("b", "", title), element("small", "", summary)))),
      element("section", "card rooms", element("h2", "", "Rooms"), rooms.element),
      element("section", "card people", element("h2", "", "Online"), people.element),
      element("div", "card", chat.element)),
    start() {
      rooms.start();
      people.start?.();
    },
    receive(message) {
      if (message.type === "rooms") {
        // Someone who has only the server's address is looking for a friend's room.
        const items = [...message.items].sort((a, b) => Number(isEmpty(a)) - Number(isEmpty(b)));
        rooms.show(message, rows(items.map(roomRow)));
      }
      people.receive?.(message);
      chat.receive(message);
    },
    close() {
      session.send({ type: "list_rooms", page: -1 });
      people.close?.();
    },
  };
}
