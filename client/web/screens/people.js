// The list of who is online. In a room it invites them, and in the lobby it leads to them.
import { button, link, nameOf } from "../dom.js";
import { route } from "../routes.js";
import { about, createPagedList, row, rows } from "./paged.js";

/** @type {(session: import("../session.js").Session) => import("../session.js").Part} */
export function createPeopleList(session) {
  const list = createPagedList(session, { type: "list_people" }, "Nobody is online.");
  const invited = new Set();
  /** @type {import("../messages.js").People} */
  let people;

  /** @param {import("../messages.js").Person} person */
  function action({ name, room }) {
    const here = session.mirror.entered?.room;
    if (name === session.name || room === (here ?? "")) return null;
    if (!here) return about(link("Join", route("room", room)), name);
    return about(button(invited.has(name) ? "Invited" : "Invite", () => {
      session.send({ type: "invite", name });
      invited.add(name);
      draw();
    }), name);
  }

  const draw = () => list.show(people, rows(people.items.map(person => row(null,
    nameOf(person.name),
    person.name === session.name ? "You" : !person.room ? "In the lobby"
      : `${person.seated ? "Playing" : "Watching"} in ${person.room}`,
    action(person)))));

  return {
    ...list,
    receive(message) {
      if (message.type !== "people") return;
      people = message;
      draw();
    },
    close: () => session.send({ type: "list_people", page: -1 }),
  };
}
