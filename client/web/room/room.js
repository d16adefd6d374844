// The screen of a room: the board, with a bar above it, a box over it and the party beside it.
import { createBoard } from "../board/board.js";
import { PACE } from "../board/mirror.js";
import { closeDialog, confirmThen, openDialog, toast } from "../dialogs.js";
import { button, element, link, update } from "../dom.js";
import { CAUSE, REQUEST } from "../protocol.js";
import { route, showRoute } from "../routes.js";
import { createChat } from "../screens/chat.js";
import { createChooser } from "../screens/chooser.js";
import { createPeopleList } from "../screens/people.js";
import { shareLink } from "../screens/share.js";
import { roomActions } from "./actions.js";
import { barContent, stripContent } from "./bar.js";
import { createDoor } from "./door.js";
import { hintWarning, roomFacts } from "./facts.js";
import { createOverlay } from "./overlay.js";
import { partySummary } from "./party.js";

/** With less width, the chat would cover the board, or leave too little room for a wide one. */
const WIDE = matchMedia("(min-width: 62rem)"), VERY_WIDE = matchMedia("(min-width: 90rem)");

/** @param {import("../session.js").Session} session */
function invitingAdvice({ connection, mirror }) {
  const locks = [connection.needsPassword && "the server's", mirror.entered?.locked && "the room's"]
    .filter(Boolean).join(" and ");
  return locks ? `Send this link, and tell them ${locks} password.` : "Send them this link.";
}

/**
 * @param {import("../session.js").Session} session
 * @param {string} name
 * @param {boolean} watch
 * @returns {import("../session.js").Screen}
 */
export function roomScreen(session, name, watch) {
  const { mirror, send } = session;
  const bar = element("header", "bar"), strip = element("div", "strip");
  const canvasHolder = element("div", "holder"), overlay = createOverlay();
  const party = element("section", "party"), chat = createChat(session);
  const side = element("aside", "side", party, chat.element);
  const layout = element("div", "room", bar, strip,
    element("div", "stage", canvasHolder, overlay.element, overlay.announcer), side);
  const root = element("div"), menu = element("div", "menu");
  menu.addEventListener("click", closeDialog, true);
  const door = createDoor(session, watch, obstacle => {
    closeBoard();
    root.replaceChildren(obstacle);
    obstacle.querySelector("input")?.focus();
  });

  /** @type {ReturnType<typeof createBoard> | undefined} */
  let board;
  /**
   * What the open dialog holds.
   * @type {import("../session.js").Part | undefined}
   */
  let popup;
  let waitEndsAt = 0, timer = 0, unread = 0, saveName = "", changesOnceOver = false;

  function closeBoard() {
    board?.close();
    board = undefined;
    canvasHolder.replaceChildren();
  }

  /** @type {import("../messages.js").Send} */
  function sendFromBoard(request) {
    const facts = request.type === "hint" && roomFacts(session);
    if (!facts) return send(request);
    confirmThen("Take a hint", hintWarning(facts),
      () => send({ ...request, yes: facts.isAtStake }));
  }

  function closePopup() {
    popup?.close?.();
    popup = undefined;
  }

  /** @type {(title: string, part: import("../session.js").Part, ...before: Node[]) => void} */
  function openPopup(title, part, ...before) {
    closePopup();
    popup = part;
    openDialog(title, ...before, part.element).addEventListener("close", () => {
      if (popup === part) closePopup();
    });
    part.start?.();
  }

  const requests = {
    invite: () => openPopup("Invite a friend", createPeopleList(session),
      element("p", "", invitingAdvice(session)),
      shareLink("The link to this room"), element("h3", "", "Online now")),
    changeGame() {
      const facts = roomFacts(session);
      changesOnceOver = facts?.isLive ?? false;
      if (changesOnceOver) send({ type: "end_match", yes: true });
      else openPopup("Change the game", createChooser(session, facts?.gameId));
    },
    /** @type {(name: string, overwrite?: boolean) => void} */
    save(name, overwrite = false) {
      saveName = name;
      send({ type: "save", name, overwrite });
    },
  };

  function toggleSide(isOpen = side.hidden) {
    side.hidden = !isOpen;
    unread = 0;
    chat.scrollToEnd();
    draw();
  }

  function draw() {
    const facts = roomFacts(session), leftMs = Math.max(waitEndsAt - performance.now(), 0);
    clearTimeout(timer);
    if (!facts || !board) return;
    const actions = roomActions(session, facts, requests), seconds = Math.ceil(leftMs / 1000);
    const chatButton = button(unread ? `Chat (${unread})` : "Chat", toggleSide);
    chatButton.setAttribute("aria-expanded", String(!side.hidden));
    update(bar, ...barContent(facts, actions, seconds), chatButton,
      button("Menu", () => openDialog("Menu", menu)));
    // A ranked match may start while the menu is open, and its buttons must then warn of the loss.
    update(menu, actions.invite(), actions.sit(), actions.addBot(),
      actions.undo() && actions.pause(), actions.save(), actions.restart(),
      actions.changeGame(), actions.stand(), link("Leave the room", route()));
    update(strip, stripContent(facts, actions));
    overlay.draw(facts, actions, seconds);
    update(party, ...partySummary(facts));
    if (leftMs > 0) timer = setTimeout(draw, leftMs % 1000 + 1);
    if (changesOnceOver && !facts.isLive) requests.changeGame();
  }

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    if (event.key === "Escape" && event.target === chat.input) {
      chat.input.blur();
      if (!WIDE.matches) toggleSide(false);
    }
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented ||
        !/^[a-z]$/i.test(event.key) || document.querySelector("input:focus, dialog[open]")) return;
    const key = event.key.toLowerCase();
    /** @type {HTMLElement | null} */ (layout.querySelector(`[aria-keyshortcuts=${key}]`))?.click();
    if (key !== "t") return;
    event.preventDefault();
    toggleSide(true);
    chat.input.focus();
  }
  const closing = new AbortController(), { signal } = closing;
  addEventListener("keydown", takeKey, { signal });
  WIDE.addEventListener("change", () => WIDE.matches || toggleSide(false), { signal });

  return {
    title: name,
    element: root,
    start: () => door.knock(name),
    leavingWarning() {
      const facts = board && roomFacts(session);
      return facts?.isLive && facts.isSeated && !facts.isWorld ? facts.isAtStake
        ? "This match is ranked, so leaving counts as a loss." : "You will give up your seat."
        : false;
    },
    receive(message) {
      if (message.type === "entered") {
        name = message.room;
        showRoute(route("room", name));
        closeDialog();
        closeBoard();
        if (!layout.isConnected) {
          side.hidden = !(message.schema.pace === PACE.turns ? WIDE : VERY_WIDE).matches;
          root.replaceChildren(layout);
        }
        board = createBoard(canvasHolder, mirror, sendFromBoard);
      }
      board?.receive(message);
      chat.receive(message);
      switch (message.type) {
        case "left":
          location.hash = route();
          break;
        case "room":
          waitEndsAt = performance.now() + message.wait_ms;
          draw();
          break;
        case "diff":
          if (!mirror.room?.move_clock_ms) break;
          waitEndsAt = performance.now() + mirror.room.move_clock_ms;
          draw();
          break;
        case "said":
          if (!side.hidden || !message.name) break;
          toast(`${message.name}: ${message.text}`);
          unread++;
          draw();
          break;
        case "seated":
        case "snapshot":
          draw();
          break;
        case "saved":
          toast(`Saved as “${message.name}”.`);
          break;
        case "refused":
          if (message.request !== REQUEST.save || message.cause !== CAUSE.exists) break;
          confirmThen("Overwrite", `You already have a save called “${saveName}”.`,
            () => requests.save(saveName, true));
          return true;
      }
      return popup?.receive?.(message) || door.receive(message);
    },
    close() {
      closeBoard();
      closePopup();
      clearTimeout(timer);
      closing.abort();
    },
  };
}
