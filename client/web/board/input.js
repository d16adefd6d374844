// Turns keys, taps, swipes and the wheel into calls of a painter.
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
   * The finger that is down: where it last counted, and its last swipe.
   * @type {{id: number, x: number, y: number, way: number | null} | null}
   */
  let touch = null;
  canvas.onpointerdown = event => {
    if (event.button === 0)
      touch = { id: event.pointerId, x: event.offsetX, y: event.offsetY, way: null };
    canvas.setPointerCapture(event.pointerId);
  };
  // A swipe counts as soon as it is long enough, and the finger may go on into the next one.
  canvas.onpointermove = ({ pointerId: id, offsetX, offsetY }) => {
    if (touch?.id !== id) return;
    const x = offsetX - touch.x,
      y = offsetY - touch.y,
      last = touch.way,
      way = wayOf(x, y);
    withPainter(painter => {
      if (Math.hypot(x, y) < (painter.drag && last !== null ? 0 : SWIPE_PIXELS)) return;
      touch = { id, x: offsetX, y: offsetY, way };
      if (painter.drag) painter.drag(x * stage.ratio, y * stage.ratio);
      else if (way !== last) painter.steer(way);
    });
  };
  canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
    if (touch?.id !== pointerId) return;
    if (touch.way === null)
      withPainter(painter => painter.tap(offsetX * stage.ratio, offsetY * stage.ratio));
    touch = null;
  };
  canvas.onpointercancel = () => {
    touch = null;
  };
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
