// Where a predator goes when it walks on its own: a shortest way round the rocks to the nearest
// food. It looks no move ahead, so walking is no hint. This follows the terminal's hunt/walk.c,
// and tests/e2e/test_web_walk.py holds it to that.
import { distance, inside, step } from "../grid.js";

/**
 * @typedef {import("../reader.js").Reader} Reader
 * @typedef {import("../view.js").Entity} Entity
 */

/** @type {Record<string, string[] | undefined>} */
export const DIETS = { snake: ["bug", "worm"], scorpion: ["bug", "ant"] };
export const HUNGRY_TURNS = 3;
const CHOICE_STEPS = 3,
  ELBOW_ROOM = 4;

/** @param {Reader} scene @param {Entity} predator */
export const foodOf = (scene, predator) =>
  [...scene.view.entities.values()].filter(each =>
    DIETS[scene.kind(predator)]?.includes(scene.kind(each)),
  );

/** @param {Reader} scene @param {Entity} predator */
export const turnsToStarve = (scene, predator) =>
  scene.info("starve") - scene.field(predator, "hunger");

/** @param {Reader} scene */
export const legalWays = scene => [0, 1, 2, 3].filter(way => (scene.view.prompt.legal >> way) & 1);

/** @param {Reader} scene @param {(way: number) => number} cost */
const cheapestWay = (scene, cost) =>
  legalWays(scene).reduce((best, way) => (cost(way) < cost(best) ? way : best));

/**
 * Searches outwards from all the food at once.
 * @param {Reader} scene
 * @param {Entity} predator
 * @param {Entity[]} food
 */
function route(scene, predator, food) {
  const { view } = scene,
    far = view.width * view.height;
  const index = (/** @type {import("../grid.js").Cell} */ { x, y }) => y * view.width + x;
  const rocks = new Set(scene.all("rock").map(index));
  const scents = new Map(
    food.map(source => [index(source), { x: source.x, y: source.y, steps: 0, source }]),
  );
  for (const here of scents.values()) {
    for (const next of [0, 1, 2, 3].map(way => step(here, way))) {
      if (inside(next, view) && !rocks.has(index(next)) && !scents.has(index(next)))
        scents.set(index(next), { ...here, ...next, steps: here.steps + 1 });
    }
  }
  const scentAt = (/** @type {import("../grid.js").Cell} */ cell) =>
    scents.get(index(cell)) ?? { ...cell, steps: far, source: cell };
  // Of two ways that are as short, it takes the one that points more nearly at the food.
  const way = cheapestWay(scene, each => {
    const { x, y, steps, source } = scentAt(step(predator, each));
    return steps * far + Math.max(Math.abs(x - source.x), Math.abs(y - source.y));
  });
  const { steps } = scentAt(predator);
  return {
    way,
    steps: steps < far ? steps : Infinity,
    getsNearer: scentAt(step(predator, way)).steps < steps,
  };
}

/**
 * A step is a "choice" near food or in a jam, "idle" with nothing to eat, and otherwise "plain".
 * @param {Reader} scene
 * @param {Entity} predator The prompted one.
 */
export function walk(scene, predator) {
  const food = foodOf(scene, predator);
  if (food.length === 0) {
    const others = [...scene.view.entities.values()].filter(
      each => each.kind !== predator.kind && scene.kind(each) !== "rock",
    );
    const way = cheapestWay(scene, each =>
      others.reduce(
        (sum, other) => sum + Math.max(ELBOW_ROOM - distance(other, step(predator, each)), 0) ** 2,
        0,
      ),
    );
    // It may still be wanted, to close a trap.
    return { way, kind: scene.info("skittish") > 0 || scene.room.level?.number ? "plain" : "idle" };
  }
  let chosen = route(scene, predator, food);
  const isNear = chosen.steps <= CHOICE_STEPS;
  if (scene.info("rivals")) {
    const toBug = route(scene, predator, scene.all("bug"));
    if (toBug.steps <= turnsToStarve(scene, predator) - HUNGRY_TURNS) chosen = toBug;
  }
  return { way: chosen.way, kind: isNear || !chosen.getsNearer ? "choice" : "plain" };
}
