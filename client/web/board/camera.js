// Places a board on the stage. One that is too large scrolls, and gets a small map in a corner.
import { clamp, shortest, wrap } from "./grid.js";

/**
 * @typedef {import("./grid.js").Cell} Cell
 * @typedef {import("./stage.js").Box} Box
 */

const CELL_MAX = 84,
  MARGIN = 4,
  EASE_MS = 160;

export class Camera {
  /** The side of a cell, in pixels. */
  cell = 1;
  /** Whether the board lies a quarter turn clockwise, to fill an upright phone. */
  isTurned = false;
  /** Whether the view runs on past the edges, where they meet. */
  loops = false;
  /** The cell in the middle, and how many are in view. */
  centre = { x: NaN, y: NaN };
  span = { x: 0, y: 0 };
  size = { width: 1, height: 1 };
  frame = { x: 0, y: 0, width: 0, height: 0 };
  #box = this.frame;
  #placedAt = 0;
  #groundKey = "";

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  get scrolls() {
    return this.span.x < this.size.width || this.span.y < this.size.height;
  }

  /**
   * @param {Box} box
   * @param {import("./grid.js").Size} size
   * @param {{least?: number, near?: number, zoom?: number, focus?: Cell, mayTurn?: boolean, snaps?:
   *   boolean}} wish If a cell would be under `least` CSS pixels, the board scrolls, with cells of
   *   `near`.
   */
  place(
    box,
    { width, height },
    { least = 0, near = least, zoom = 1, focus, mayTurn = false, snaps = false },
  ) {
    const { ratio, now, isCalm } = this.stage;
    let across = Math.max(box.width - 2 * MARGIN * ratio, 1),
      down = Math.max(box.height - 2 * MARGIN * ratio, 1);
    const fit = () => Math.min(across / width, down / height);
    this.isTurned =
      mayTurn &&
      down > across &&
      fit() < 16 * ratio &&
      Math.min(down / width, across / height) > 1.15 * fit();
    if (this.isTurned) [across, down] = [down, across];
    const cell = fit() < least * ratio ? near * ratio : Math.min(fit() * zoom, CELL_MAX * ratio);
    this.cell = cell >= 8 ? Math.floor(cell) : cell;
    this.size = { width, height };
    this.#box = box;
    this.span = {
      x: Math.min(width, across / this.cell + 1e-9),
      y: Math.min(height, down / this.cell + 1e-9),
    };

    const pull = isCalm || snaps ? 1 : 1 - Math.exp(-Math.min(now - this.#placedAt, 50) / EASE_MS);
    this.#placedAt = now;
    for (const [axis, side] of /** @type {const} */ ([
      ["x", width],
      ["y", height],
    ])) {
      const half = this.span[axis] / 2,
        loops = this.loops && 2 * half < side,
        was = this.centre[axis];
      let goal = focus?.[axis] ?? (Number.isNaN(was) ? side / 2 : was);
      // With less motion the view stays put, until the focus nears its edge.
      if (isCalm && !snaps && Math.abs(shortest(goal - was, loops ? side : 4 * side)) < half * 0.6)
        goal = was;
      if (!loops) goal = clamp(goal, half - 0.5, side - half - 0.5);
      const left = loops ? shortest(goal - was, side) : goal - was;
      const glides = Math.abs(left) * this.cell > 0.5 && 2 * half < side;
      this.centre[axis] = glides ? was + left * pull : goal;
      if (loops) this.centre[axis] = wrap(this.centre[axis], side);
      this.stage.isMoving ||= glides;
    }
    const sides = [this.span.x, this.span.y].map(cells => Math.round(cells * this.cell));
    const [wide, high] = this.isTurned ? sides.reverse() : sides;
    this.frame = {
      x: box.x + ((box.width - wide) >> 1),
      y: box.y + ((box.height - high) >> 1),
      width: wide,
      height: high,
    };
  }

  /**
   * Where the middle of a cell is on the stage.
   * @param {Cell} cell
   */
  point(cell) {
    let x = cell.x - this.centre.x,
      y = cell.y - this.centre.y;
    if (this.loops) [x, y] = [shortest(x, this.size.width), shortest(y, this.size.height)];
    if (this.isTurned) [x, y] = [-y, x];
    const { frame } = this;
    return {
      x: frame.x + frame.width / 2 + x * this.cell,
      y: frame.y + frame.height / 2 + y * this.cell,
    };
  }

  /**
   * Whether a point is in the frame, or within a cell of it.
   * @param {Cell} point
   */
  shows({ x, y }) {
    const { frame, cell } = this;
    return (
      x > frame.x - cell &&
      y > frame.y - cell &&
      x < frame.x + frame.width + cell &&
      y < frame.y + frame.height + cell
    );
  }

  /**
   * The board's direction for one on the screen.
   * @param {number} way
   */
  way(way) {
    return this.isTurned ? (way + 3) % 4 : way;
  }

  /**
   * Calls `draw` with the pen measuring in cells, once for each copy of the board.
   * @param {() => void} draw
   */
  inCells(draw) {
    const { pen } = this.stage,
      { frame, centre, size } = this,
      copies = this.loops ? [-1, 0, 1] : [0];
    for (const across of copies) {
      for (const down of copies) {
        pen.save();
        pen.translate(frame.x + frame.width / 2, frame.y + frame.height / 2);
        pen.rotate(this.isTurned ? Math.PI / 2 : 0);
        pen.scale(this.cell, this.cell);
        pen.translate(across * size.width - centre.x, down * size.height - centre.y);
        draw();
        pen.restore();
      }
    }
  }

  /** @param {Box} cells @param {string} paint */
  fillCells({ x, y, width, height }, paint) {
    this.stage.pen.fillStyle = this.stage.colour(paint);
    this.inCells(() => this.stage.pen.fillRect(x - 0.5, y - 0.5, width, height));
  }

  /**
   * Draws the ground with the `scenery` on it, unless they are as they were.
   * @param {string} ground
   * @param {boolean} wraps
   * @param {() => void} scenery
   * @param {string} version It must change whenever the scenery does.
   */
  drawGround(ground, wraps, scenery, version = "") {
    const key = JSON.stringify([this.stage.edition, this.frame, this.centre, this.cell, version]);
    if (key === this.#groundKey) return;
    this.#groundKey = key;
    this.stage.onBackdrop(this.#box, () => {
      this.clip(() => {
        this.stage.fill(ground);
        scenery();
      });
      this.drawEdge(wraps);
    });
  }

  /**
   * Keeps what `draw` draws inside the frame.
   * @param {() => void} draw
   */
  clip(draw) {
    const { pen } = this.stage,
      { x, y, width, height } = this.frame;
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    draw();
    pen.restore();
  }

  /**
   * An edge that is no wall is dashed.
   * @param {boolean} wraps
   */
  drawEdge(wraps) {
    const { stage } = this,
      { pen, ratio } = stage,
      { x, y, width, height } = this.frame;
    // Plain rectangles cost a fraction of what a dashed stroke does.
    const thick = Math.round((wraps ? 1.5 : 3) * ratio),
      dash = wraps ? Math.round(7 * ratio) : Infinity;
    pen.fillStyle = stage.colour("--edge");
    for (let at = -thick; at < Math.max(width, height); at += 2 * dash) {
      const across = Math.min(dash, width + thick - at),
        down = Math.min(dash, height + thick - at);
      for (const top of across > 0 ? [y - thick, y + height] : [])
        pen.fillRect(x + at, top, across, thick);
      for (const left of down > 0 ? [x - thick, x + width] : [])
        pen.fillRect(left, y + at, thick, down);
    }
  }

  /** Shades every other cell, which helps the eye along a row. */
  chequer() {
    const { pen } = this.stage,
      { centre, span, cell } = this;
    const left = Math.floor(centre.x - span.x / 2),
      top = Math.floor(centre.y - span.y / 2);
    const corner = this.point(centre),
      turn = this.isTurned;
    pen.fillStyle = this.stage.colour("--chequer");
    for (let y = top; y <= top + span.y + 1; y++) {
      for (let x = left + ((left + y) & 1); x <= left + span.x + 1; x += 2) {
        const across = turn ? centre.y - y : x - centre.x,
          down = turn ? x - centre.x : y - centre.y;
        pen.fillRect(
          Math.round(corner.x + (across - 0.5) * cell),
          Math.round(corner.y + (down - 0.5) * cell),
          cell,
          cell,
        );
      }
    }
  }

  /** @param {() => [string, Cell[], number][]} layers Each has a paint, cells, and a dot's size. */
  drawMap(layers) {
    if (!this.scrolls) return;
    const { stage, frame, size, centre, span } = this,
      { pen, ratio } = stage;
    const scale =
      Math.min(frame.width / 4, frame.height / 3, 130 * ratio) / Math.max(size.width, size.height);
    pen.save();
    pen.translate(frame.x + frame.width - 6 * ratio, frame.y + 6 * ratio);
    if (this.isTurned) pen.rotate(Math.PI / 2);
    else pen.translate(-size.width * scale, 0);
    pen.scale(scale, scale);
    pen.beginPath();
    pen.rect(0, 0, size.width, size.height);
    pen.globalAlpha = 0.85;
    stage.stroke("--edge", (2 * ratio) / scale);
    stage.fill("--panel");
    pen.clip();
    for (const [paint, cells, dot] of layers()) {
      const side = (dot * ratio) / scale;
      pen.fillStyle = stage.colour(paint);
      for (const { x, y } of cells)
        pen.fillRect(x + 0.5 - side / 2, y + 0.5 - side / 2, side, side);
    }
    pen.beginPath();
    pen.rect(centre.x + 0.5 - span.x / 2, centre.y + 0.5 - span.y / 2, span.x, span.y);
    stage.stroke("--text", ratio / scale);
    pen.restore();
  }
}
