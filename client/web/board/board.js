// The board of any game: a canvas, the panel beside it, and the frames that keep both up to date.
import { button, element, update } from "../dom.js";
import { huntPainter } from "./hunt/painter.js";
import { listen } from "./input.js";
import { lifePainter } from "./life/painter.js";
import { safariPainter } from "./life/safari.js";
import { PACE } from "./mirror.js";
import { Predictor } from "./predict/predictor.js";
import { Scene } from "./scene.js";
import { snakePainter } from "./snake/painter.js";
import { Stage } from "./stage.js";

/** @typedef {import("./scene.js").Painter} Painter */

/** @type {Record<string, ((scene: Scene) => Painter) | undefined>} */
const PAINTERS = {
  [`hunt ${PACE.turns}`]: huntPainter,
  [`snake ${PACE.ticks}`]: snakePainter,
  [`life ${PACE.free}`]: lifePainter,
  [`life ${PACE.ticks}`]: safariPainter,
};
/** A third pixel to each point is hard to see, and more than doubles those to fill. */
const RATIO_MAX = 2;
/** How long the panel may lag. A game of turns changes seldom, so it can afford to be prompt. */
const PANEL_MS = 200,
  TURNS_PANEL_MS = 30;

/**
 * Fills `holder`, which must have a size of its own. Give `receive` every message, once the mirror
 * has applied it.
 * @param {HTMLElement} holder
 * @param {import("./mirror.js").Mirror} mirror
 * @param {import("../messages.js").Send | null} send It is null in a replay.
 */
export function createBoard(holder, mirror, send) {
  const stage = new Stage(),
    { canvas } = stage,
    closing = new AbortController(),
    { signal } = closing;
  const progress = element("b", "b-progress"),
    actions = element("div", "b-actions");
  const details = element("div", "b-details"),
    news = element("div", "b-news"),
    spoken = element("p", "b-spoken");
  const head = element("div", "b-head", progress, actions);
  const panel = element("div", "b-panel", head, details, news);
  const root = element(
    "div",
    "b-board",
    element("div", "b-layout", element("div", "b-stage", canvas, stage.backdrop), panel),
    spoken,
  );
  canvas.setAttribute("role", "img");
  stage.backdrop.setAttribute("aria-hidden", "true");
  spoken.setAttribute("role", "status");
  panel.tabIndex = 0; // It may scroll.
  holder.replaceChildren(root);

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const predictor = new Predictor(mirror, send, redraw);
  /** @type {{scene: Scene, painter: Painter, match: unknown} | null} */
  let shown = null;
  let step = -1,
    frame = 0,
    panelTimer = 0;

  function draw() {
    frame = 0;
    if (!shown || !mirror.view) return;
    const ratio = Math.min(devicePixelRatio, RATIO_MAX);
    const width = Math.round(canvas.clientWidth * ratio),
      height = Math.round(canvas.clientHeight * ratio);
    if (width !== canvas.width || height !== canvas.height) stage.resize(width, height);
    Object.assign(stage, { ratio, now: performance.now(), isCalm: calm.matches, isMoving: false });
    stage.pen.clearRect(0, 0, width, height);
    if (width && height) shown.painter.draw();
    if (predictor.isStalled)
      stage.tag("The connection has stalled", { x: width / 2, y: 20 * ratio }, "--danger");
    if (stage.isMoving) frame = requestAnimationFrame(draw);
  }

  function fillPanel() {
    panelTimer = 0;
    if (!shown || !mirror.view) return;
    const { scene, painter } = shown,
      summary = painter.summary();
    const lines = scene.news.map(({ text, times }) => (times > 1 ? `${text} (×${times})` : text));
    update(progress, painter.progress());
    update(details, ...painter.panel());
    update(news, ...lines.map(text => element("p", "", text)));
    painter.actions?.forEach((action, i) =>
      actions.children[i].toggleAttribute("hidden", !action.shown()),
    );
    canvas.ariaLabel = summary;
    // Only a game of turns leaves the time to hear the whole board.
    const isAsked = scene.isPlaying && mirror.holds(scene.view.prompt.seat);
    update(spoken, send && `${lines[0] ?? ""} ${isAsked ? summary : ""}`);
  }

  function redraw() {
    if (!frame) frame = requestAnimationFrame(draw);
    if (!panelTimer)
      panelTimer = setTimeout(
        fillPanel,
        mirror.entered?.schema.pace === PACE.turns ? TURNS_PANEL_MS : PANEL_MS,
      );
  }

  /** @param {(painter: Painter) => void} act */
  function withPainter(act) {
    if (shown && mirror.view) act(shown.painter);
    redraw();
  }

  function begin() {
    const scene = new Scene(mirror, stage, send, predictor),
      { game, pace } = scene.schema;
    const painter = PAINTERS[`${game} ${pace}`]?.(scene);
    shown = painter ? { scene, painter, match: mirror.room?.match } : null;
    root.dataset.game = pace === PACE.free ? "world" : game;
    update(progress, !painter && `This page cannot show ${game}.`);
    actions.replaceChildren(
      ...(painter?.actions ?? []).map(({ label, key, run }) =>
        Object.assign(
          button(label, () => withPainter(run)),
          { title: `Key: ${key}`, hidden: true },
        ),
      ),
    );
  }

  /** @param {import("../messages.js").Message} [message] */
  function receive(message) {
    if (message) predictor.receive(message);
    if (
      shown &&
      (shown.scene.schema !== mirror.entered?.schema || shown.match !== mirror.room?.match)
    ) {
      shown.painter.close?.();
      shown = null;
    }
    if (!mirror.view || !mirror.room) return;
    const isNew = !shown;
    if (isNew) begin();
    if (isNew || message?.type === "snapshot" || message?.type === "diff") {
      const jumped = isNew || message?.type === "snapshot" || mirror.step !== step + 1;
      if (jumped && shown) stage.flashes = shown.scene.news = [];
      step = mirror.step;
      shown?.painter.step(jumped);
    }
    if (message) shown?.painter.receive?.(message);
    redraw();
  }

  const sizes = new ResizeObserver(redraw);
  sizes.observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener(
    "change",
    () => {
      stage.forgetTheme();
      redraw();
    },
    { signal },
  );
  listen(stage, withPainter, signal);
  receive();

  return {
    receive,
    close() {
      shown?.painter.close?.();
      shown = null;
      predictor.close();
      closing.abort();
      sizes.disconnect();
      root.remove();
    },
  };
}
