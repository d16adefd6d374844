// Snake's painter.
import { Camera } from "../camera.js";
import { wrap } from "../grid.js";
import { PACES } from "../predict/forecast.js";
import { steering } from "../steering.js";
import { Body } from "./body.js";
import { fate, isHungry, paintOf, panel, progress, summary } from "./panel.js";

const CELL_MIN = 8,
  CELL_NEAR = 16,
  SOON_TICKS = 50,
  BLINK_TICKS = 6;

/** @param {import("../scene.js").Scene} scene @returns {import("../scene.js").Painter} */
export function snakePainter(scene) {
  const { stage, mirror } = scene,
    camera = new Camera(stage);
  /** @type {Body[]} */
  let bodies = [];
  /** All that decides how the scenery looks. */
  let scenery = "";
  /**
   * A snake that has come back is pointed out until this turn.
   * @type {number[]}
   */
  const labelUntil = [];

  /**
   * An effect blinks off twice just before it ends.
   * @param {number} ticks
   */
  const shows = ticks =>
    ticks > 0 &&
    (stage.isCalm || ticks > 4 * BLINK_TICKS || Math.floor((ticks - 1) / BLINK_TICKS) % 2 === 0);

  /** @param {number} seat @returns {import("./body.js").Skin} */
  function skinOf(seat) {
    const pace = scene.seat(seat, "fast")
      ? PACES.fast
      : scene.seat(seat, "slow")
        ? PACES.slow
        : PACES.normal;
    const isAlive = scene.seat(seat, "alive") > 0;
    const glow = shows(scene.seat(seat, "unstoppable"))
      ? "#c42f8c"
      : shows(scene.seat(seat, "invincible"))
        ? "#f2c230"
        : "";
    return {
      paint: paintOf(scene, seat),
      glow: isAlive ? glow : "",
      isAlive,
      stepMs: pace * (scene.room.interval_ms || 40),
    };
  }

  /** Stripes the ground that drains health, and outlines the row or column that is lost next. */
  function drawUnsafe() {
    const { view } = scene,
      side = scene.info("shrink_side");
    const [x, y, width, height] = ["x", "y", "width", "height"].map(name =>
      scene.info(`safe_${name}`),
    );
    camera.inCells(() => {
      const { pen } = stage;
      pen.translate(-0.5, -0.5);
      if (scene.info("shrinks_in") <= SOON_TICKS && width && height) {
        pen.beginPath();
        pen.rect(
          side === 1 ? x + width - 1 : x,
          side === 2 ? y + height - 1 : y,
          side % 2 ? 1 : width,
          side % 2 ? height : 1,
        );
        stage.fill("#f2c23040");
        stage.stroke("--warning", 0.06, [0.2, 0.3]);
      }
      pen.beginPath();
      pen.rect(0, 0, view.width, view.height);
      pen.rect(x, y, width, height);
      pen.clip("evenodd");
      stage.fill("#e2453b26");
      pen.beginPath();
      for (let i = 0; i < view.width + view.height; i++) {
        pen.moveTo(i, 0);
        pen.lineTo(0, i);
      }
      stage.stroke("#e2453b55", 0.12);
    });
  }

  /** @param {boolean} bricks Whether to draw the bricks, or the food. */
  function drawItems(bricks) {
    const { pen } = stage;
    for (const item of scene.view.entities.values()) {
      const kind = scene.kind(item),
        at = camera.point(item),
        left = scene.field(item, "expires");
      if (bricks !== (kind === "brick") || !camera.shows(at)) continue;
      pen.globalAlpha = left && left <= SOON_TICKS ? 0.3 + left / 100 : 1;
      stage.sprite(kind, at, camera.cell * (kind === "brick" ? 1 : 1.08));
    }
    pen.globalAlpha = 1;
  }

  function drawScenery() {
    camera.chequer();
    if (scene.info("shrink")) drawUnsafe();
    drawItems(true);
  }

  /** @param {number} seat @param {number} behind */
  function pointOf(seat, behind) {
    const { x, y } = bodies[seat].at(behind),
      { width, height } = scene.view;
    return camera.point({ x: wrap(x + 0.5, width) - 0.5, y: wrap(y + 0.5, height) - 0.5 });
  }

  /** @param {number} seat */
  function drawLabels(seat) {
    const head = pointOf(seat, 0),
      neck = pointOf(seat, 1),
      isMine = mirror.holds(seat);
    if (!camera.shows(head) || !scene.seat(seat, "alive")) return;
    if (bodies.length > 1 && Math.hypot(head.x - neck.x, head.y - neck.y) > camera.cell * 0.7)
      stage.text(`${seat + 1}`, neck, camera.cell * 0.66, "--panel");
    const rise = camera.cell * 0.6 + 11 * stage.ratio;
    const at = { x: head.x, y: head.y + (head.y < camera.frame.y + 2 * rise ? rise : -rise) };
    if (scene.isOver) return;
    if (scene.isStill || (isMine && scene.view.turn < labelUntil[seat]))
      stage.tag(
        isMine && scene.ownSeats.length === 1 ? "You" : `${seat + 1} ${scene.name(seat)}`,
        at,
        paintOf(scene, seat),
      );
    else if (isMine && isHungry(scene, seat)) stage.tag("Eat!", at, "--danger");
  }

  return {
    ...steering(scene, camera),
    progress: () => progress(scene),
    summary: () => summary(scene),
    panel: () => panel(scene),

    step(jumped) {
      const warning = scene.info("shrinks_in") <= SOON_TICKS && scene.info("shrink_side");
      scenery = [
        scene.info("safe_width"),
        scene.info("safe_height"),
        warning,
        ...scene.all("brick").map(({ id }) => id),
      ].join();
      if (jumped) bodies = scene.view.seats.map((_, seat) => new Body(scene, seat));
      for (const event of jumped ? [] : scene.view.events) {
        const type = scene.schema.events[event.type],
          seat = event.subject,
          colour = paintOf(scene, seat);
        if (type === "returned") {
          bodies[seat] = new Body(scene, seat);
          labelUntil[seat] = scene.view.turn + SOON_TICKS;
        }
        if (type === "died") scene.say(`${scene.who(seat)} ${fate(scene, seat)}.`);
        if (type === "spent_life") scene.say(`${scene.who(seat)} spent a life.`);
        stage.flash({ cell: event, colour, text: { died: "Out", spent_life: "−♥" }[type] });
      }
    },

    draw() {
      const { view } = scene,
        runners = scene.predictor.show(scene),
        skins = runners.map((_, seat) => skinOf(seat));
      runners.forEach((runner, seat) => bodies[seat].slide(runner, skins[seat]));
      // The living are drawn over the dead, and the player's own over all.
      const rank = (/** @type {number} */ seat) =>
        Number(skins[seat].isAlive) * (mirror.holds(seat) ? 2 : 1);
      const seats = [...runners.keys()]
        .filter(seat => runners[seat].body.length)
        .reverse()
        .sort((a, b) => rank(a) - rank(b));
      const followed = seats.at(-1) ?? -1,
        waits = mirror.seats && scene.info("respawn") && !mirror.holds(followed);
      camera.place(stage.box, view, {
        least: CELL_MIN,
        near: CELL_NEAR,
        mayTurn: true,
        focus: waits ? undefined : runners[followed]?.body[0],
      });
      camera.drawGround("--grass", scene.info("wrap") > 0, drawScenery, scenery);
      camera.clip(() => {
        drawItems(false);
        camera.inCells(() =>
          seats.forEach(seat => bodies[seat].draw(skins[seat], runners[seat].heading)),
        );
      });
      stage.drawFlashes(camera);
      seats.forEach(drawLabels);
      camera.drawMap(() => [
        ["--danger", scene.all("fruit"), 2],
        ["--text", runners.flatMap(({ body }) => body), 2],
      ]);
      stage.isMoving ||= mirror.seats > 0 && !scene.isStill;
    },
  };
}
