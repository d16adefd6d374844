// Fetches one replay, and hands it to the player.
import { createReplayPlayer } from "../board/replay.js";
import { openDialog } from "../dialogs.js";
import { button, capital, element, link, nameOf, sentence } from "../dom.js";
import { backLink, unencryptedBadge } from "../frame.js";
import { REQUEST } from "../protocol.js";
import { route } from "../routes.js";
import { gate } from "./login.js";
import { gameIdOf } from "./modes.js";
import { shareLink } from "./share.js";

/**
 * @param {import("../session.js").Session} session
 * @param {string} idText
 * @param {string} [step] The step to open it at.
 * @returns {import("../session.js").Screen}
 */
export function replayScreen(session, idText = "", step = "") {
  const id = /^\d{1,15}$/.test(idText) ? Number(idText) : 0;
  const progress = element("progress", { "aria-label": "Fetching the replay" });
  const holder = element("div", "holder", progress);
  const heading = element("div", "heading", element("h1", "", "Replay"));
  const share = () => openDialog("Share", shareLink("The link to this replay"));
  const root = element("div", "", element("div", "room",
    element("header", "bar", backLink("Replays", route("replays")), heading, unencryptedBadge(),
      button("Share", share)),
    element("div", "stage", holder)));
  /** @type {import("../messages.js").Message[][]} */
  let pieces = [];
  /** @type {ReturnType<typeof createReplayPlayer> | undefined} */
  let player;
  let offset = 0;
  const ask = () => session.send({ type: "get_replay", id, offset });

  function play() {
    const messages = pieces.flat(), [start] = messages;
    pieces = [];
    if (start?.type === "replay_start") heading.append(element("small", "",
      `${capital(gameIdOf(start.schema))} · `,
      nameOf([...new Set(start.players.map(({ name }) => name))].join(", "))));
    progress.remove();
    player = createReplayPlayer(holder, messages);
    if (Number(step) > 0) player.seek(Number(step));
  }

  return {
    title: "Replay",
    element: root,
    start() {
      if (player) return;
      pieces = [];
      offset = 0;
      ask();
    },
    receive(message) {
      if (message.type === "refused" && message.request === REQUEST.replay) {
        root.replaceChildren(gate("No replay", element("p", "", sentence(message.text)),
          link("See the others", route("replays"))));
        return true;
      }
      if (message.type !== "replay_piece" || message.id !== id || message.offset !== offset ||
          player) return;
      pieces.push(message.messages);
      offset = message.next;
      progress.value = offset / (message.total || 1);
      if (offset < message.total) ask();
      else play();
    },
    close: () => player?.close(),
  };
}
