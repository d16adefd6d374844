// Carries creatures smoothly from cell to cell, and turns them to face the way that they go.
import { clamp, same, shortest } from "./grid.js";

/** @typedef {import("./grid.js").Cell & {turns: number}} Pose */

const LEAP_CELLS = 4;

/**
 * A new view has new objects, so nothing glides across a seek.
 * @type {WeakMap<object, {from: Pose, to: Pose, at: number}>}
 */
const tracks = new WeakMap();

/**
 * Returns where to draw a creature in this frame.
 * @param {import("./scene.js").Scene} scene
 * @param {object} creature
 * @param {import("./grid.js").Cell} cell
 * @param {number} ms How long a step takes.
 * @param {number} [heading] In turns. Without one, it faces the way that it last went.
 * @returns {Pose}
 */
export function glide({ stage, view }, creature, cell, ms, heading) {
  const first = () => ({ x: cell.x, y: cell.y, turns: heading ?? ((cell.x * 3 + cell.y) % 4) / 4 });
  const track = tracks.get(creature) ?? { from: first(), to: first(), at: -Infinity };
  const { from, to } = track;
  const share = stage.isCalm ? 1 : clamp((stage.now - track.at) / Math.max(ms, 1), 0, 1);
  const pose = {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    turns: from.turns + shortest(to.turns - from.turns, 1) * Math.min(2 * share, 1),
  };
  tracks.set(creature, track);
  if (same(cell, to) && (heading ?? to.turns) === to.turns) {
    stage.isMoving ||= share < 1;
    return pose;
  }
  const x = shortest(cell.x - pose.x, view.width),
    y = shortest(cell.y - pose.y, view.height);
  const way = Math.atan2(shortest(cell.x - to.x, view.width), shortest(to.y - cell.y, view.height));
  track.to = { x: cell.x, y: cell.y, turns: heading ?? way / (2 * Math.PI) };
  const leaps = stage.isCalm || ms < 30 || Math.hypot(x, y) > LEAP_CELLS;
  track.from = leaps ? track.to : { x: cell.x - x, y: cell.y - y, turns: pose.turns };
  track.at = stage.now;
  stage.isMoving = true;
  return track.from;
}
