// Puts the page together: it shows the screen that the link names, and gives it the messages.
import { Connection } from "./connection.js";
import { clearToasts, closeDialog, confirmThen, toast } from "./dialogs.js";
import { sentence } from "./dom.js";
import { drawFrame } from "./frame.js";
import { playerName } from "./keyring.js";
import { CAUSE } from "./protocol.js";
import { roomScreen } from "./room/room.js";
import { currentRoute, route } from "./routes.js";
import { newRoomScreen } from "./screens/chooser.js";
import { lobbyScreen } from "./screens/lobby.js";
import { goodbyeScreen, nameScreen } from "./screens/login.js";
import { rankingsScreen } from "./screens/rankings.js";
import { replaysScreen, savesScreen } from "./screens/records.js";
import { replayScreen } from "./screens/replay.js";
import { Session } from "./session.js";

/** @typedef {import("./session.js").Screen} Screen */

/** @type {Map<string, (session: Session, ...parts: string[]) => Screen>} */
const SCREENS = new Map(Object.entries({
  room: (/** @type {Session} */ session, name = "main") => roomScreen(session, name, false),
  watch: (/** @type {Session} */ session, name = "main") => roomScreen(session, name, true),
  new: newRoomScreen,
  saves: savesScreen,
  replays: replaysScreen,
  replay: replayScreen,
  rankings: rankingsScreen,
}));

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
const connection = new Connection(receive, redrawFrame);
const session = new Session(connection);
/** @type {Screen | undefined} */
let screen;
/** The first part of the link that is on show. It is "login" until there is a session. */
let place = "login";

function redrawFrame() {
  drawFrame(session, place, () => {
    connection.close();
    show("login", nameScreen(connection, ""));
  });
}

/** @type {(newPlace: string, next: Screen) => void} */
function show(newPlace, next) {
  closeDialog();
  screen?.close?.();
  screen = next;
  document.body.dataset.place = place = newPlace;
  document.title = `${next.title} · Terrarium`;
  main.replaceChildren(next.element);
  /** @type {HTMLElement} */ (main.querySelector(".gate input") ?? main).focus();
  scrollTo(0, 0);
  redrawFrame();
}

function showLinkedScreen() {
  const [first, ...rest] = currentRoute();
  const make = SCREENS.get(first);
  show(make ? first.replace("watch", "room") : "", (make ?? lobbyScreen)(session, ...rest));
}

/** @param {HashChangeEvent} event */
function followLink({ oldURL, newURL }) {
  if (place === "login") return;
  const warning = screen?.leavingWarning?.() ?? false;
  if (warning) history.pushState(null, "", oldURL);
  confirmThen("Leave", warning, () => {
    history.replaceState(null, "", newURL);
    if (place === "room") session.leave();
    clearToasts();
    showLinkedScreen();
    screen?.start?.();
  });
}

/** @param {import("./messages.js").Message} message */
function receive(message) {
  if (!session.apply(message)) return;
  if (message.type === "goodbye") return show("login", goodbyeScreen(connection, message));
  if (message.type === "welcome" && place === "login" && message.name !== playerName())
    toast(`That name is taken, so you are ${message.name}.`);
  if (message.type === "game" && message.index + 1 === message.game_count) {
    if (place === "login") showLinkedScreen();
    screen?.start?.();
  }
  if (message.type === "entered" && place !== "room") {
    history.pushState(null, "", route("room", message.room));
    showLinkedScreen();
  }
  if (["welcome", "entered", "invited"].includes(message.type)) redrawFrame();

  const isShown = screen?.receive?.(message);
  if (message.type === "notice")
    toast(sentence(message.text, session.players), message.warning);
  if (message.type === "refused" && !isShown && message.cause !== CAUSE.stale)
    toast(sentence(message.text), true);
}

addEventListener("hashchange", followLink);
if (playerName()) connection.open();
else show("login", nameScreen(connection, ""));
