// The chat of the lobby or of a room.
import { element, form, nameOf } from "../dom.js";
import { visitTo } from "../keyring.js";

const CHAT_BYTES_MAX = 511, CHAT_LINES_MAX = 200;

/** @param {import("../session.js").Session} session */
export function createChat(session) {
  const log = element("div", { class: "log", role: "log", "aria-label": "Chat", tabindex: 0 });
  const input = element("input", {
    name: "chat", "aria-label": "Message", placeholder: "Say something", autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => input.setCustomValidity(
      new Blob([input.value]).size > CHAT_BYTES_MAX ? "That is too long for one message." : ""),
  });
  /**
   * A room's lines are kept for the tab, since the server sends none again after a reload.
   * @type {import("../keyring.js").Visit["chat"]}
   */
  let kept;
  const scrollToEnd = () => log.scrollTo(0, log.scrollHeight);
  const submit = () => {
    if (!session.connection.isLoggedIn) return;
    if (input.value.trim()) session.send({ type: "chat", text: input.value });
    input.value = "";
  };

  /** @param {import("../messages.js").Said} said */
  function add({ name, text, seat }) {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.append(element("p", name ? "" : "muted",
      name && element("b", `seat-${seat}`, nameOf(name), " "), nameOf(text)));
    if (log.children.length > CHAT_LINES_MAX) log.firstChild?.remove();
    if (isAtEnd) scrollToEnd();
  }

  return {
    element: element("section", "chat", element("h2", "", "Chat"), log,
      form(submit, input, element("button", "", "Send"))),
    input,
    scrollToEnd,
    /** @param {import("../messages.js").Message} message */
    receive(message) {
      const { serverId } = session.connection;
      if (message.type === "entered" && !kept) {
        const { chat } = visitTo(serverId);
        kept = chat?.room === message.room ? chat : { room: message.room, lines: [] };
        kept.lines.forEach(add);
      }
      if (message.type !== "said") return;
      add(message);
      if (!kept) return;
      kept.lines = [...kept.lines, message].slice(-CHAT_LINES_MAX);
      visitTo(serverId, { chat: kept });
    },
  };
}
