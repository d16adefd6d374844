// Cells and directions: 0 is up, 1 right, 2 down and 3 left.

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {{width: number, height: number}} Size */

export const WAYS = ["up", "right", "down", "left"];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(value: number, side: number) => number} */
export const wrap = (value, side) => ((value % side) + side) % side;

/**
 * The shorter way to go so far round a ring.
 * @type {(offset: number, side: number) => number}
 */
export const shortest = (offset, side) => wrap(offset + side / 2, side) - side / 2;

/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => a.x === b.x && a.y === b.y;

/** @type {(a: Cell, b: Cell) => number} */
export const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** @type {(cell: Cell, size: Size) => boolean} */
export const inside = ({ x, y }, size) => x >= 0 && y >= 0 && x < size.width && y < size.height;

/** @type {(cell: Cell, way: number) => Cell} */
export const step = ({ x, y }, way) => ({ x: x + [0, 1, 0, -1][way], y: y + [-1, 0, 1, 0][way] });

/** @type {(cell: Cell, way: number, size: Size) => Cell} */
export function stepWrapped(cell, way, size) {
  const { x, y } = step(cell, way);
  return { x: wrap(x, size.width), y: wrap(y, size.height) };
}

/**
 * The direction that is nearest to an offset.
 * @type {(x: number, y: number) => number}
 */
export const wayOf = (x, y) => (Math.abs(x) > Math.abs(y) ? (x > 0 ? 1 : 3) : y > 0 ? 2 : 0);
