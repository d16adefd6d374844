// Hunt in words: whose move it is, the two sides, the prey left, and the news.
import { element, plural } from "../../dom.js";
import { distance, WAYS } from "../grid.js";
import { gauge, icon, key } from "../widgets.js";
import { DIETS, foodOf, HUNGRY_TURNS, legalWays, turnsToStarve } from "./walk.js";

/**
 * @typedef {import("../scene.js").Scene} Scene
 * @typedef {import("./turns.js").Turns} Turns
 */

const SIDES = ["snake", "scorpion"],
  PREY = ["bug", "ant", "worm"];
const inWords = new Intl.ListFormat("en-GB");

/** @param {Scene} scene @param {string} kind */
const counted = (scene, kind) => plural(scene.all(kind).length, kind);

/** @param {Scene} scene @param {string} prey */
export const points = (scene, prey) =>
  prey === "bug" && scene.info("rivals") ? scene.info("bug_points") : 1;

/** @param {Scene} scene */
export function tellNews(scene) {
  /** @type {(type: string, role: "subject" | "object", subject?: string) => string} */
  const list = (type, role, subject = "") =>
    inWords.format(
      scene.schema.kinds.flatMap((name, kind) => {
        const { length } = scene.view.events.filter(
          event =>
            scene.schema.events[event.type] === type &&
            event[role] === kind &&
            (!subject || scene.schema.kinds[event.subject] === subject),
        );
        return length ? plural(length, name) : [];
      }),
    );
  for (const [words, creatures] of [
    ...SIDES.map(side => [`The ${side}s ate`, list("ate", "object", side)]),
    ["Born:", list("born", "subject")],
    ["Starved:", list("starved", "subject")],
  ]) {
    if (creatures) scene.say(`${words} ${creatures}.`);
  }
}

/** @param {Scene} scene @param {Turns} turns */
export function summary(scene, { mine, hint }) {
  const counts = [...SIDES, ...PREY].map(kind => counted(scene, kind));
  const census = `Hunt, turn ${scene.view.turn}: ${inWords.format(counts)}.`;
  if (!mine) return census;
  const [food] = foodOf(scene, mine).sort((a, b) => distance(a, mine) - distance(b, mine));
  const x = food?.x - mine.x,
    y = food?.y - mine.y;
  const offsets = [-y, x, y, -x].flatMap((cells, way) =>
    cells > 0 ? `${cells} ${WAYS[way]}` : [],
  );
  return (
    `Your move: the ${scene.kind(mine)} in column ${mine.x + 1}, row ${mine.y + 1} can go ` +
    `${legalWays(scene)
      .map(way => WAYS[way])
      .join(", ")}. ${hint < 0 ? "" : `Hint: go ${WAYS[hint]}. `}` +
    `${food ? `The nearest ${scene.kind(food)} is ${inWords.format(offsets)}. ` : ""}${census}`
  );
}

/** @param {Scene} scene @param {Turns} turns */
function prompt(scene, { prompted, mine, walkers, hint }) {
  if (!prompted) return false;
  const kind = scene.kind(prompted),
    left = turnsToStarve(scene, prompted),
    period = scene.info("predator_breed");
  const breeds = period - (scene.field(prompted, "age") % period);
  const who = walkers.has(prompted.id)
    ? "Walking"
    : mine
      ? "Your move"
      : `${scene.send ? "Waiting for" : "Next is"} ${scene.name(prompted.seat)}`;
  const advice =
    hint >= 0
      ? `Hint: go ${WAYS[hint]}`
      : foodOf(scene, prompted).length === 0
        ? "Nothing is left that it eats"
        : `${mine ? "Step next to" : "It is after"} ${DIETS[kind]?.join("s or ")}s`;
  return element(
    "div",
    mine ? "b-prompt b-mine" : "b-prompt",
    icon(kind),
    element("b", "", who),
    element("small", "", advice),
    element(
      "div",
      "b-pair",
      gauge(`Starves in ${left}`, left / scene.info("starve"), left <= HUNGRY_TURNS),
      gauge(`Breeds in ${breeds}`, 1 - breeds / period),
    ),
  );
}

/** @param {Scene} scene @param {string} kind @param {number} side */
function sideCard(scene, kind, side) {
  const { seats } = scene.view,
    players = [...seats.keys()]
      .filter(seat => seat % 2 === side)
      .map(
        seat =>
          (seats.length > 2 ? `${seat + 1} ` : "") +
          scene.name(seat) +
          scene.note(seat).replace(/.+/, " ($&)"),
      );
  return element(
    "div",
    "b-card",
    icon(kind),
    element("bdi", "", players.join(", ")),
    element("b", "", `${seats[side].score}`),
    element("small", "", counted(scene, kind)),
  );
}

/** @type {(scene: Scene, turns: Turns) => import("../../dom.js").Child[]} */
export function panel(scene, turns) {
  const isRace = scene.info("rivals") > 0 && !scene.isOver,
    doubles = scene.info("herds_double_in");
  const plays = scene.mirror.seats > 0,
    preyLeft = PREY.filter(kind => scene.all(kind).length > 0);
  return [
    prompt(scene, turns),
    element("div", "b-cards", ...SIDES.map((kind, side) => sideCard(scene, kind, side))),
    element("div", "b-legend", ...preyLeft.map(kind => key(kind, counted(scene, kind)))),
    isRace &&
      gauge(
        doubles ? `Herds double in ${doubles}` : "Herds will not double again",
        doubles && 1 - doubles / scene.info("prey_breed"),
      ),
    isRace &&
      element(
        "p",
        "b-tip",
        `A bug scores ${points(scene, "bug")}, and your own herd 1 each. ` +
          (doubles
            ? "Spare the herd so that it doubles, but eat before you starve."
            : "Eat it all in time."),
      ),
    !scene.info("rivals") && element("p", "b-tip", "Both sides hunt together: catch all the prey."),
    scene.info("skittish") > 0 && element("p", "b-tip", "The prey flee, so corner them."),
    plays &&
      element("p", "b-tip b-keys", "Step with the arrows or WASD, or click. G walks to the food."),
    plays &&
      element("p", "b-tip b-touch", "Swipe, or tap where the ringed predator should go."),
  ];
}
