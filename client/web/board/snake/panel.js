// Snake in words: the scores, the clock, the legend, and what happened to each snake.
import { element } from "../../dom.js";
import { card, clock, gauge, key } from "../widgets.js";

/** @typedef {import("../scene.js").Scene} Scene */

/** By a seat's `death`. The killer's name takes the place of the @. */
const DEATHS = [
  "is out",
  "hit a brick",
  "hit the edge",
  "bit their own tail",
  "ran into @",
  "met @ head-on",
  "was struck by @",
];
const EFFECTS = ["invincible", "unstoppable", "fast", "slow"];
const FOODS = {
  life: "survive a crash",
  fast: "fast",
  slow: "slow",
  unstoppable: "unstoppable",
  jet: "jet: three cells",
};

/** @param {Scene} scene */
const tickMs = scene => Math.round(4000 / (scene.info("speed") || 100));
/** @param {Scene} scene @param {number} ticks */
const seconds = (scene, ticks) => Math.ceil((ticks * tickMs(scene)) / 1000);
/**
 * It is 0 in a match without hunger.
 * @param {Scene} scene
 */
const fullHealth = scene => scene.info("hunger") || (scene.info("shrink") ? 100 : 0);

/** @param {Scene} scene @param {number} seat */
export const isHungry = (scene, seat) =>
  fullHealth(scene) > 0 && scene.seat(seat, "health") <= Math.min(30, fullHealth(scene) / 2);

/**
 * A snake may wear one of the terminal's secret colours.
 * @param {Scene} scene
 * @param {number} seat
 */
export function paintOf(scene, seat) {
  const secret = scene.seat(seat, "colour");
  return `--seat-${secret ? [3, 1, 4, 0, 5, 2, 6][secret - 1] : seat}`;
}

/** @param {Scene} scene @param {number} seat */
export function fate(scene, seat) {
  if (scene.seat(seat, "starved")) return "starved";
  return (DEATHS[scene.seat(seat, "death")] ?? DEATHS[0]).replace("@", () =>
    scene.who(scene.seat(seat, "killer")),
  );
}

/** @param {Scene} scene */
export function progress(scene) {
  const limit = scene.info("seconds");
  return limit
    ? `${clock(Math.min(seconds(scene, scene.info("ends_in")), limit))} left`
    : clock(Math.floor((scene.view.turn * tickMs(scene)) / 1000));
}

/** @param {Scene} scene @param {number} seat */
function condition(scene, seat) {
  const wait = scene.seat(seat, "returns_in"),
    lives = scene.seat(seat, "lives");
  if (!scene.seat(seat, "alive"))
    return wait && !scene.isOver ? `back in ${seconds(scene, wait)} s` : fate(scene, seat);
  return (
    [
      fullHealth(scene) && `health ${scene.seat(seat, "health")}`,
      lives && `♥ ${lives}`,
      ...EFFECTS.map(
        name => scene.seat(seat, name) && `${name} ${seconds(scene, scene.seat(seat, name))} s`,
      ),
    ]
      .filter(Boolean)
      .join(" · ") || `length ${scene.view.seats[seat].body.length}`
  );
}

/** @param {Scene} scene */
export const summary = scene =>
  `Snake. ${scene.view.seats
    .map(({ score }, seat) => `${scene.who(seat)}: score ${score}, ${condition(scene, seat)}.`)
    .join(" ")}`;

/** @param {Scene} scene */
export function panel(scene) {
  const full = fullHealth(scene),
    [own] = scene.ownSeats;
  return [
    full > 0 &&
      own >= 0 &&
      scene.seat(own, "alive") > 0 &&
      gauge("Health", scene.seat(own, "health") / full, isHungry(scene, own)),
    element(
      "div",
      "b-cards",
      ...scene.view.seats.map((_, seat) =>
        card(scene, seat, condition(scene, seat), paintOf(scene, seat), !scene.seat(seat, "alive")),
      ),
    ),
    element(
      "div",
      "b-legend",
      key("fruit", "score and grow"),
      ...Object.entries(scene.info("specials") ? FOODS : {}).map(([name, words]) =>
        key(name, words),
      ),
    ),
    scene.info("shrink") > 0 && element("p", "b-tip", "Striped ground drains health."),
    own >= 0 &&
      element(
        "p",
        "b-tip b-keys",
        scene.ownSeats.length > 1
          ? "WASD steers the first snake, and the arrows the second."
          : "Steer with the arrows or WASD.",
      ),
    own >= 0 && element("p", "b-tip b-touch", "Swipe, or tap beside your snake, to turn."),
  ];
}
