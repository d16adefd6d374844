// Turns keys, taps, swipes, pinches and the wheel into calls of a painter.
import { wayOf } from "./grid.js";

/** Letters go by their place on the keyboard, so that WASD is a cluster in every layout. */
const WAY_KEYS = [
  "ArrowUp KeyW KeyK",
  "ArrowRight KeyD KeyL",
  "ArrowDown KeyS KeyJ",
  "ArrowLeft KeyA KeyH",
];
const SWIPE_PIXELS = 18;

/**
 * Whether a key is meant for a form, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isForOthers(event) {
  return (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.defaultPrevented ||
    (event.target instanceof Element &&
      event.target.closest("input, textarea, select, dialog") !== null)
  );
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {(act: (painter: import("./scene.js").Painter) => void) => void} withPainter
 * @param {AbortSignal} signal
 */
export function listen(stage, withPainter, signal) {
  const { canvas } = stage;
  document.addEventListener(
    "keydown",
    event => {
      if (isForOthers(event)) return;
      withPainter(painter => {
        const way = WAY_KEYS.findIndex(codes => codes.split(" ").includes(event.code));
        const action = painter.actions?.find(
          ({ key, shown }) => key === event.key.toLowerCase() && shown(),
        );
        if (action) action.run();
        else if (way >= 0) painter.steer(way, event);
        else return;
        event.preventDefault();
      });
    },
    { signal },
  );

  /**
   * The fingers that are down, by id: where each last counted, and its last swipe.
   * @type {Map<number, {x: number, y: number, way: number | null}>}
   */
  const fingers = new Map();
  canvas.onpointerdown = event => {
    if (event.button === 0)
      fingers.set(event.pointerId, { x: event.offsetX, y: event.offsetY, way: null });
    canvas.setPointerCapture(event.pointerId);
  };
  // A swipe counts as soon as it is long enough, and the finger may go on into the next one.
  canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const other = [...fingers.values()].find(each => each !== finger);
    const x = offsetX - finger.x,
      y = offsetY - finger.y,
      last = finger.way,
      way = wayOf(x, y);
    withPainter(painter => {
      if (other && painter.zoom) {
        const gap = () => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
        const before = gap();
        Object.assign(finger, { x: offsetX, y: offsetY, way });
        other.way = way; // Lifting either finger of a pinch is no tap.
        return painter.zoom(gap() / before);
      }
      if (Math.hypot(x, y) < (painter.drag && last !== null ? 0 : SWIPE_PIXELS)) return;
      Object.assign(finger, { x: offsetX, y: offsetY, way });
      if (painter.drag) painter.drag(x * stage.ratio, y * stage.ratio);
      else if (way !== last) painter.steer(way);
    });
  };
  canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
    if (fingers.get(pointerId)?.way === null)
      withPainter(painter => painter.tap(offsetX * stage.ratio, offsetY * stage.ratio));
    fingers.delete(pointerId);
  };
  canvas.onpointercancel = ({ pointerId }) => fingers.delete(pointerId);
  canvas.addEventListener(
    "wheel",
    event =>
      withPainter(painter => {
        if (painter.zoom) event.preventDefault();
        painter.zoom?.(Math.exp(-event.deltaY / 400));
      }),
    { passive: false },
  );
}
