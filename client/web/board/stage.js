// The canvas, and what every painter draws on it. All its measures are in the screen's own pixels.
import { SPRITES } from "./sprites.js";

/**
 * @typedef {import("./grid.js").Cell} Point
 * @typedef {Point & import("./grid.js").Size} Box
 * @typedef {{cell: Point, text?: string, colour: string, sprite?: string}} Flash
 */

const ANGLES = 32,
  FLASH_MS = 900,
  FLASHES_MAX = 64,
  PICTURES_MAX = 1500;

/** @param {HTMLCanvasElement} canvas */
const penOf = canvas => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export class Stage {
  canvas = document.createElement("canvas");
  /** This one lies behind, and holds what seldom changes. Most frames leave it alone. */
  backdrop = document.createElement("canvas");
  /** It goes up whenever all of the backdrop must be drawn again. */
  edition = 0;
  pen = penOf(this.canvas);
  /** The screen's pixels in one of CSS. */
  ratio = 1;
  now = 0;
  /** Whether the user has asked for less motion. */
  isCalm = false;
  /** Whoever draws something on its way sets this, to get another frame. */
  isMoving = false;
  /** @type {Map<string, string>} */
  #colours = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #pictures = new Map();
  /** @type {(Flash & {at: number})[]} */
  flashes = [];

  /** @returns {Box} */
  get box() {
    return { x: 0, y: 0, width: this.canvas.width, height: this.canvas.height };
  }

  /**
   * Clears both canvases.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    for (const each of [this.canvas, this.backdrop]) Object.assign(each, { width, height });
    this.edition++;
  }

  /**
   * Clears a part of the backdrop, and lends the pen to it.
   * @param {Box} box
   * @param {() => void} draw
   */
  onBackdrop({ x, y, width, height }, draw) {
    this.pen = penOf(this.backdrop);
    this.pen.clearRect(x, y, width, height);
    draw();
    this.pen = penOf(this.canvas);
  }

  forgetTheme() {
    this.edition++;
    this.#colours.clear();
    this.#pictures.clear();
  }

  /** @param {string} paint A colour or a CSS variable. */
  colour(paint) {
    if (!paint.startsWith("--")) return paint;
    const colour =
      this.#colours.get(paint) || getComputedStyle(this.canvas).getPropertyValue(paint);
    this.#colours.set(paint, colour);
    return colour;
  }

  /** @param {string} paint */
  fill(paint) {
    this.pen.fillStyle = this.colour(paint);
    this.pen.fill();
  }

  /**
   * @param {string} paint
   * @param {number} width
   * @param {number[]} dashes
   * @param {CanvasLineCap} cap
   */
  stroke(paint, width, dashes = [], cap = "round") {
    const { pen } = this;
    pen.strokeStyle = this.colour(paint);
    pen.lineWidth = width;
    pen.lineCap = cap;
    pen.lineJoin = "round";
    pen.setLineDash(dashes);
    pen.stroke();
  }

  /**
   * Begins a path.
   * @param {Point} centre
   * @param {number} radius
   */
  circle({ x, y }, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /**
   * Draws a sprite from a picture that is made once for each size and angle.
   * @param {string} name
   * @param {Point} at
   * @param {number} size
   * @param {number} turns Clockwise.
   */
  sprite(name, at, size, turns = 0, tint = "") {
    const side = 2 * Math.ceil(size * 0.62),
      angle = Math.round(turns * ANGLES) & (ANGLES - 1);
    const id = `${name} ${side} ${angle} ${tint}`;
    let picture = this.#pictures.get(id);
    if (!picture) {
      if (this.#pictures.size > PICTURES_MAX) this.#pictures.clear();
      picture = Object.assign(document.createElement("canvas"), { width: side, height: side });
      this.#pictures.set(id, picture);
      const pen = penOf(picture);
      pen.lineCap = pen.lineJoin = "round";
      for (const { paint, path, width, sides } of SPRITES[name]) {
        for (const flip of sides) {
          pen.setTransform(size / 100, 0, 0, size / 100, side / 2, side / 2);
          pen.rotate((2 * Math.PI * angle) / ANGLES);
          pen.scale(flip, 1);
          pen.fillStyle = this.colour(paint || tint);
          pen.strokeStyle = width ? pen.fillStyle : "#0007";
          pen.lineWidth = width || 4;
          pen.stroke(new Path2D(path));
          if (!width) pen.fill(new Path2D(path));
        }
      }
    }
    this.pen.drawImage(picture, Math.round(at.x - side / 2), Math.round(at.y - side / 2));
  }

  /** @param {string} text @param {Point} at @param {number} size @param {string} paint */
  text(text, { x, y }, size, paint) {
    const { pen } = this;
    this.font(size);
    pen.fillStyle = this.colour(paint);
    pen.fillText(text, x, y + size * 0.36);
  }

  /** @param {number} size */
  font(size) {
    this.pen.font = `700 ${Math.round(size)}px system-ui, sans-serif`;
    this.pen.textAlign = "center";
  }

  /**
   * Words on a pill, kept on the canvas.
   * @param {string} text
   * @param {Point} at
   * @param {string} paint
   */
  tag(text, at, paint, size = 12 * this.ratio) {
    this.font(size);
    const height = size * 1.45,
      width = Math.max(this.pen.measureText(text).width + size * 0.8, height);
    const x = Math.max(width / 2, Math.min(at.x, this.canvas.width - width / 2));
    const y = Math.max(height / 2, at.y);
    this.pen.beginPath();
    this.pen.moveTo(x - (width - height) / 2, y);
    this.pen.lineTo(x + (width - height) / 2 + 0.01, y);
    this.stroke(paint, height);
    this.text(text, { x, y }, size, "--panel");
  }

  /**
   * Marks for a moment where something happened.
   * @param {Flash} flash
   */
  flash(flash) {
    this.flashes = [...this.flashes.slice(-FLASHES_MAX), { ...flash, at: performance.now() }];
  }

  /** @param {import("./camera.js").Camera} camera */
  drawFlashes(camera) {
    this.flashes = this.flashes.filter(({ at }) => this.now - at < FLASH_MS);
    for (const { cell, text, colour, sprite, at } of this.flashes) {
      const age = this.isCalm ? 0 : Math.max(this.now - at, 0) / FLASH_MS;
      const { x, y } = camera.point(cell),
        size = camera.cell;
      this.isMoving = true;
      if (!camera.shows({ x, y })) continue;
      this.pen.globalAlpha = Math.max(1 - 2 * age, 0);
      if (sprite) this.sprite(sprite, { x, y }, size * 0.8);
      this.circle({ x, y }, size * (0.45 + age)).stroke(colour, 2 * this.ratio);
      this.pen.globalAlpha = Math.min(3 - 3 * age, 1);
      if (text) this.tag(text, { x, y: y - size * (0.4 + age * 0.6) }, colour);
    }
    this.pen.globalAlpha = 1;
  }
}
