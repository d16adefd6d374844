// Chooses a game, a mode and its options, for a new room or for a change of the room's game.
import { PACE } from "../board/mirror.js";
import { button, capital, element, field, form, sentence, stars, update } from "../dom.js";
import { art } from "../frame.js";
import { JOIN, REQUEST, parseSettings, settingList } from "../protocol.js";
import { route, showRoute } from "../routes.js";
import { problemLine } from "./login.js";
import { offeredGames } from "./modes.js";
import { optionFields } from "./options.js";

/** @typedef {import("../session.js").Session} Session */

export const BOT_LEVELS = ["easy", "normal", "hard"];
const EVERY_SEAT = 8;
/** Friends need time to talk a puzzle over. */
const CAMPAIGN_MOVE_CLOCK = "300";

/**
 * A group of radio buttons, each drawn as a tile.
 * @template Item
 * @param {string} legend
 * @param {Item[]} items
 * @param {Item} chosen
 * @param {(item: Item) => import("../dom.js").Child[]} label
 * @param {(item: Item) => void} choose
 */
function tiles(legend, items, chosen, label, choose) {
  const name = legend.toLowerCase();
  return element("fieldset", `tiles ${name}`, element("legend", "", legend), ...items.map(item =>
    element("label", "", element("input",
      { type: "radio", name, checked: item === chosen, onchange: () => choose(item) }),
    element("span", "", ...label(item)))));
}

/**
 * @param {Session} session In a room, the form changes its game, and starts from what it plays.
 * @param {string} [gameId]
 * @param {string} [modeName]
 * @returns {import("../session.js").Part}
 */
export function createChooser(session, gameId, modeName) {
  const { room } = session.mirror;
  const offers = offeredGames(session.games).map(offer => ({ ...offer, modes: !room ? offer.modes
    : [...offer.id === gameId ? [{ name: "", title: "As it is", settings: room.party.settings,
      help: "What the room is playing now" }] : [],
    ...offer.modes.filter(({ name }) => name !== "daily")] }));
  // Safari is offered as a game, but the terminal's users know it as a mode of Life.
  let offer = offers.find(({ id }) => id === modeName) ?? offers.find(({ id }) => id === gameId) ??
    offers[0];
  let mode = offer.modes.find(({ name }) => name === modeName) ?? offer.modes[0];
  /** It is "friends", "alone" or the level of the bots. */
  let company = "friends";
  /** @type {Record<string, string>} */
  let values = {};
  let ticket = 0;

  const modes = element("div"), details = element("div", "details"), levels = element("div");
  const problem = problemLine("");
  const roomName = element("input", { name: "room", placeholder: "Optional", autocomplete: "off" });
  const password = element("input", { name: "password", type: "password", maxlength: 256,
    placeholder: "Optional", autocomplete: "new-password" });

  function submit(joinMode = JOIN.create) {
    const choice = { game: offer.game.name, settings: settingList(values),
      bots: BOT_LEVELS.includes(company) ? company : "" };
    const isPrivate = joinMode === JOIN.create && mode.name !== "daily";
    if (room) session.changeGame(choice);
    else session.join({ ...choice, mode: joinMode, seats: company === "alone" ? EVERY_SEAT : 1,
      ...isPrivate && { room: roomName.value.trim(), password: password.value } });
  }

  function check() {
    session.send({ type: "check", ticket: ++ticket, game: offer.game.name,
      settings: settingList(values) });
  }

  /** A series goes on from one game to the next, and Snake seats the whole party. */
  function carryPartyOver() {
    if (!room || !mode.name || offer.game.pace === PACE.free) return;
    const { first_to, queue } = room.party;
    const people = room.players.filter(({ name, bot }) => name && !bot).map(({ name }) => name);
    const count = Math.min(new Set([...people, ...queue]).size, EVERY_SEAT);
    if (first_to) values.first_to = String(first_to);
    if (offer.game.pace === PACE.ticks && count > Number(values.players ?? 2) &&
        values.players !== "1") values.players = String(count);
  }

  function showMode() {
    const { game, id } = offer;
    const isCampaign = mode.name === "campaign", isDaily = mode.name === "daily";
    values = parseSettings(mode.settings);
    carryPartyOver();
    const hasCompany = id !== "life" && !isDaily && values.players !== "1";
    const companies = ["friends", ...BOT_LEVELS];
    if (game.pace === PACE.turns && !room && !values.rivals) companies.push("alone");
    if (isDaily || isCampaign && !room) company = "alone";
    else if (!hasCompany || !companies.includes(company)) company = "friends";
    const fields = optionFields(game, values, check), players = fields.get("players");
    fields.delete("players");
    const hasOptions = !isCampaign && !isDaily;

    details.replaceChildren(element("div", "",
      element("p", { class: "mode-help muted", "aria-hidden": String(offer.modes.length > 1) },
        mode.help),
      hasCompany && tiles("With", companies, company,
        name => [capital(name) + (BOT_LEVELS.includes(name) ? " bots" : "")],
        name => company = name),
      isCampaign && levels,
      element("div", "basics", hasOptions && hasCompany && players,
        !room && !isDaily && field("Room name", roomName),
        !room && !isDaily && field("Password", password)),
      hasOptions && element("details", "", element("summary", "", "All options"),
        element("div", "options", ...fields.values()))),
    element("div", "submit", problem, ...isCampaign ? [] : [element("div", "actions",
      !room && hasCompany && button("Quick match", () => submit(JOIN.quick)),
      element("button", "primary", room ? "Change the game" : "Start"))]));
    ticket++;
    problem.textContent = "";
    if (!room) showRoute(route("new", id, mode.name));
    start();
  }

  function showGame() {
    modes.replaceChildren();
    if (offer.modes.length > 1) modes.append(tiles("Mode", offer.modes, mode,
      ({ title, help }) => [element("b", "", title), element("small", "", help)], chosen => {
        mode = chosen;
        showMode();
      }));
    showMode();
  }

  function start() {
    if (mode.name === "campaign") session.send({ type: "list_levels", game: offer.game.name });
  }

  /** @param {import("../messages.js").Levels} list */
  function showLevels({ option, items }) {
    const next = items.findIndex(level => level.stars === 0);
    update(levels, element("div", "levels", ...items.map((level, index) => element("button", {
      type: "button", class: index === next ? "next" : "", title: level.lesson,
      onclick() {
        values = { [option]: String(index + 1), move_clock: CAMPAIGN_MOVE_CLOCK };
        submit();
      },
    }, element("b", "", `${index + 1}. ${level.title}`), stars(level.stars)))));
  }

  const chooser = form(() => mode.name === "campaign" || submit(),
    tiles("Game", offers, offer, ({ id, title }) => [art(id), title], chosen => {
      offer = chosen;
      mode = offer.modes[0];
      showGame();
    }), modes, details);
  chooser.className = "chooser";
  // A browser cannot point at a wrong value that is folded away.
  chooser.addEventListener("invalid", ({ target }) =>
    /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""), true);
  showGame();

  return {
    element: chooser,
    start,
    receive(message) {
      if (message.type === "levels") showLevels(message);
      if (message.type === "checked" && message.ticket === ticket)
        problem.textContent = sentence(message.problem);
      if (message.type !== "refused" ||
          ![REQUEST.join, REQUEST.changeGame].includes(message.request)) return;
      problem.textContent = sentence(message.text);
      return true;
    },
  };
}

/** @type {(session: Session, game?: string, mode?: string) => import("../session.js").Screen} */
export function newRoomScreen(session, game, mode) {
  const chooser = createChooser(session, game, mode);
  return { ...chooser, title: "New room",
    element: element("div", "sheet", element("h1", "", "New room"), chooser.element) };
}
