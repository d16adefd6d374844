// The games and modes that the menus offer. A mode is only a name for some settings.
import { PACE } from "../board/mirror.js";
import { capital } from "../dom.js";

/**
 * @typedef {import("../messages.js").Game} Game
 * @typedef {{name: string, title: string, help: string, settings: string}} Mode
 * @typedef {{id: string, title: string, summary: string, game: Game, modes: Mode[]}} Offer
 */

/** @type {(title: string, help: string, settings?: string) => Mode} */
const mode = (title, help, settings = "") => ({ name: title.toLowerCase(), title, help, settings });

/** These come before the server's presets, except in Life, whose plain world often dies down. */
const GAMES = [
  { id: "hunt", summary: "Catch all the prey, turn by turn", modes: [
    mode("Together", "Snakes and scorpions hunt as a team"),
    mode("Rivals", "Snakes against scorpions, for the same prey", "rivals=on"),
    mode("Campaign", "Small puzzles that teach the game"),
    mode("Daily", "One board for everyone, and one ranked attempt", "daily=on"),
  ] },
  { id: "snake", summary: "Eat, grow and outlast the rest", modes: [
    mode("Duel", "The last snake alive wins"),
  ] },
  { id: "life", summary: "Watch a world evolve", modes: [
    mode("Meadow", "A small world, with the usual options"),
  ] },
];

/** @param {import("../messages.js").Schema} schema A safari's has Life's name. */
export const gameIdOf = ({ game, pace }) =>
  game === "life" && pace === PACE.ticks ? "safari" : game;

/** @type {(game: string, variant?: string) => string} */
export const pictureOf = (game, variant) =>
  variant === "safari" ? variant : GAMES.find(({ id }) => id === game)?.id ?? "life";

/**
 * Safari is a preset of Life, but is offered as a game.
 * @type {(games: Game[]) => Offer[]}
 */
export function offeredGames(games) {
  return GAMES.flatMap(({ id, summary, modes }) => {
    const game = games.find(({ name }) => name === id);
    if (!game) return [];
    const presets = game.presets
      .filter(({ name, settings }) => settings && !modes.some(own => own.name === name))
      .map(({ name, help, settings }) => mode(capital(name), capital(help), settings));
    const safari = presets.filter(({ name }) => name === "safari");
    const others = presets.filter(preset => !safari.includes(preset));
    return [
      { id, title: game.title, summary, game,
        modes: id === "life" ? [...others, ...modes] : [...modes, ...others] },
      { id: "safari", title: "Safari", summary: "Hunt prey that evolve against you", game,
        modes: safari },
    ].filter(offer => offer.modes.length > 0);
  });
}
