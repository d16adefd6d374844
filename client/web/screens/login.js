// The screens before a session: the player's name, the server's password, and a final goodbye.
import { button, element, field, form, link, nameOf, sentence } from "../dom.js";
import { UNENCRYPTED, art } from "../frame.js";
import { playerName, visitTo } from "../keyring.js";
import { CAUSE } from "../protocol.js";
import { currentRoute, route } from "../routes.js";

/**
 * @typedef {import("../connection.js").Connection} Connection
 * @typedef {import("../session.js").Screen} Screen
 */

/** @type {(title: string, ...children: import("../dom.js").Child[]) => HTMLElement} */
export const gate = (title, ...children) => element("div", "gate card",
  element("div", "arts", ...["hunt", "snake", "life", "safari"].map(art)),
  element("h1", "", title), ...children);

/** @type {(problem: string) => HTMLElement} */
export const problemLine = problem =>
  element("p", { class: "problem", role: "alert" }, sentence(problem));

export const lobbyLink = () => link("Go to the lobby", route());

/** @type {(label: string, problem: string, take: (password: string) => void) => HTMLElement} */
export function passwordForm(label, problem, take) {
  const input = element("input",
    { type: "password", required: true, maxlength: 256, autocomplete: "current-password" });
  return form(() => take(input.value), field(label, input), problemLine(problem),
    element("button", "primary", "Enter"), UNENCRYPTED && element("small", "", UNENCRYPTED));
}

/** @type {(connection: Connection, problem: string) => Screen} */
export function nameScreen(connection, problem) {
  const [place, room = "main"] = currentRoute();
  const isInvited = place === "room" || place === "watch";
  const input = element("input", { name: "name", required: true, value: playerName(),
    autocomplete: "nickname", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go" });
  return { title: "Welcome", element: gate("Terrarium",
    isInvited ? element("p", "", "You are invited to ", element("b", "", nameOf(room)), ".")
      : element("p", "", "Small worlds to hunt in, race in and watch, with friends."),
    form(() => connection.openAs(input.value.trim()),
      field("Your name", input), problemLine(problem),
      element("button", "primary", place === "watch" || place === "replay" ? "Watch" : "Play"),
      UNENCRYPTED && element("small", "", UNENCRYPTED))) };
}

/** @type {(connection: Connection, goodbye: import("../messages.js").Goodbye) => Screen} */
export function goodbyeScreen(connection, { cause, text }) {
  if (cause === CAUSE.name) return nameScreen(connection, text.replace(" with --name", ""));
  if (cause === CAUSE.password) {
    const { serverId } = connection;
    return { title: "Password", element: gate("This server is private",
      passwordForm("The server's password", text, password => {
        visitTo(serverId, { password });
        connection.open();
      })) };
  }
  return { title: "Disconnected", element: gate("Disconnected", element("p", "", sentence(text)),
    button(cause === CAUSE.replaced ? "Play here" : "Try again", () => connection.open(),
      "primary")) };
}
