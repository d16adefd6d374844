// Draws one snake as a smooth body that slides along its cells. Its nose is always in the cell
// where a turn would happen.
import { clamp, shortest, step } from "../grid.js";

/**
 * @typedef {import("../grid.js").Cell} Cell
 * @typedef {{paint: string, glow: string, isAlive: boolean, stepMs: number}} Skin
 */

const LAG_MAX = 4,
  WIDTH = 0.72,
  TAIL_CELLS = 2,
  TAIL_PIECES = 5;
/** Each seat has its own markings: the width of a line along the back, and its dashes. */
const MARKINGS = [
  [0.5, 0.2, 0.8],
  [0.16, 0.55, 0.45],
  [0.1],
  [0.5, 0.1, 0.14, 0.1, 0.66],
  [0.3, 0.3, 0.7],
  [0.16, 0.7, 0.25, 0.16, 0.25],
  [0.16, 0.16, 0.24],
  [0.4, 0.9, 1.1],
];

export class Body {
  /**
   * The cells from the head back, and a few that the tail has left. Past an edge that it has
   * crossed they run on off the board, so that each is next to the last.
   * @type {Cell[]}
   */
  #path = [];
  #crawled = 0;
  /** How many cells the head is drawn short of its own. */
  #lag = 0;
  #length = 0;
  #drawnAt = 0;

  /** @param {import("../scene.js").Scene} scene @param {number} seat */
  constructor(scene, seat) {
    this.scene = scene;
    this.seat = seat;
  }

  /** @param {import("../predict/forecast.js").Runner} runner @param {Skin} skin */
  slide({ body, crawled }, { stepMs }) {
    const { stage, view } = this.scene,
      steps = crawled - this.#crawled;
    const travel = (stage.now - this.#drawnAt) / stepMs;
    const follows =
      this.#path.length > 0 && body.length > 0 && steps >= 0 && steps <= LAG_MAX && !stage.isCalm;
    const cells = follows
      ? [...body, ...this.#path.slice(Math.max(body.length - steps, 0)).slice(0, LAG_MAX)]
      : body;
    const path = cells.slice(0, 1);
    for (const { x, y } of cells.slice(1)) {
      const last = path[path.length - 1];
      const next = {
        x: last.x + shortest(x - last.x, view.width),
        y: last.y + shortest(y - last.y, view.height),
      };
      if (Math.abs(next.x - last.x) + Math.abs(next.y - last.y) > 1) break;
      path.push(next);
    }
    // A step that comes early halves what is left of the last, so the lag never builds up.
    const left = Math.max(this.#lag - travel * Math.max(this.#lag, 1), 0);
    this.#lag = !follows ? 0 : steps ? Math.min(left / 2 + steps, LAG_MAX) : left;
    this.#length = follows
      ? Math.min(this.#length + (steps ? 0 : travel), body.length)
      : body.length;
    this.#path = path;
    this.#crawled = crawled;
    this.#drawnAt = stage.now;
    stage.isMoving ||= this.#lag > 0 || this.#length < body.length;
  }

  /**
   * The point that is so many cells behind the head.
   * @param {number} behind
   */
  at(behind) {
    const place = clamp(this.#lag + behind, 0, this.#path.length - 1),
      share = place % 1;
    const from = this.#path[Math.floor(place)],
      to = this.#path[Math.ceil(place)];
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }

  /** @param {number} from @param {number} to */
  trace(from, to) {
    const { pen } = this.scene.stage,
      start = this.at(from),
      end = this.at(to),
      path = this.#path;
    pen.beginPath();
    pen.moveTo(start.x, start.y);
    for (
      let i = Math.floor(this.#lag + from) + 1;
      i < Math.min(this.#lag + to, path.length - 1);
      i++
    ) {
      if (path[i - 1].x !== path[i + 1].x && path[i - 1].y !== path[i + 1].y)
        pen.lineTo(path[i].x, path[i].y);
    }
    pen.lineTo(end.x + 1e-3, end.y);
  }

  /**
   * Draws it with the pen in cells, once for each side of an edge.
   * @param {Skin} skin
   * @param {number} heading
   */
  draw(skin, heading) {
    const {
      stage: { pen },
      view: { width, height },
    } = this.scene;
    const copies = new Map(
      this.#path.map(({ x, y }) => {
        const across = Math.floor(x / width),
          down = Math.floor(y / height);
        return [across * 1e4 + down, [across, down]];
      }),
    );
    for (const [across, down] of copies.values()) {
      pen.save();
      pen.translate(-across * width, -down * height);
      this.drawTrunk(skin);
      this.drawHead(skin, heading);
      pen.restore();
    }
  }

  /** @param {Skin} skin */
  drawTrunk({ paint, glow, isAlive }) {
    const { stage } = this.scene,
      end = Math.max(this.#length - 1, 0),
      tail = Math.min(TAIL_CELLS, end);
    if (glow) {
      this.trace(0, end);
      stage.stroke(glow, 1.04);
    }
    for (let i = 0; i <= TAIL_PIECES; i++) {
      const to = end - tail + (tail * i) / TAIL_PIECES;
      this.trace(i && to - tail / TAIL_PIECES, to);
      stage.stroke(isAlive ? paint : "--fallen", WIDTH * (1 - 0.55 * (i / TAIL_PIECES) ** 1.5));
    }
    if (end < 2.7) return;
    const [width, ...dashes] = MARKINGS[this.seat];
    this.trace(1.75, end - 0.9);
    stage.stroke("--marking", width, dashes, "butt"); // Round dashes would double a frame's cost.
  }

  /** @param {Skin} skin @param {number} heading */
  drawHead({ paint, isAlive }, heading) {
    const { stage } = this.scene,
      { pen } = stage,
      head = this.at(0),
      neck = this.at(0.6);
    const ahead = head.x === neck.x && head.y === neck.y ? step(head, heading) : head;
    pen.translate(head.x, head.y);
    pen.rotate(Math.atan2(ahead.x - neck.x, neck.y - ahead.y));
    if (isAlive && (this.#crawled + 3 * this.seat) % 8 < 2) {
      pen.beginPath();
      for (const side of [-1, 1]) {
        pen.moveTo(0, -0.45);
        pen.lineTo(0, -0.68);
        pen.lineTo(side * 0.1, -0.8);
      }
      stage.stroke("#e2453b", 0.07);
    }
    pen.beginPath();
    pen.ellipse(0, 0, 0.46, 0.53, 0, 0, 2 * Math.PI);
    stage.fill(isAlive ? paint : "--fallen");
    for (const x of [-0.22, 0.22]) {
      stage.circle({ x, y: -0.12 }, 0.18).fill("#fff");
      if (isAlive) {
        stage.circle({ x, y: -0.17 }, 0.1).fill("#222");
        continue;
      }
      pen.beginPath();
      for (const slant of [-0.1, 0.1]) {
        pen.moveTo(x - 0.1, -0.12 - slant);
        pen.lineTo(x + 0.1, -0.12 + slant);
      }
      stage.stroke("#222", 0.06);
    }
  }
}
