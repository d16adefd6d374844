// Hunt's painter.
import { Camera } from "../camera.js";
import { glide } from "../glide.js";
import { distance, step, wayOf } from "../grid.js";
import { panel, points, summary, tellNews } from "./panel.js";
import { Turns } from "./turns.js";
import { DIETS, foodOf, HUNGRY_TURNS, legalWays, turnsToStarve } from "./walk.js";

/** @typedef {import("../view.js").Entity} Entity */

const CELL_MIN = 16,
  CELL_NEAR = 28,
  STEP_MS = 170;

/** @param {import("../scene.js").Scene} scene @returns {import("../scene.js").Painter} */
export function huntPainter(scene) {
  const { stage } = scene,
    camera = new Camera(stage),
    turns = new Turns(scene);

  /**
   * Rings the predator that must move, and shows where it may go.
   * @param {Entity} predator
   * @param {Entity[]} food
   */
  function drawPrompt(predator, food) {
    const { cell } = camera,
      isAsked = turns.mine && !turns.walkers.has(predator.id);
    const paint = isAsked ? `--seat-${predator.seat % 2}` : "--edge";
    stage
      .circle(camera.point(glide(scene, predator, predator, STEP_MS)), cell * 0.49)
      .fill("--halo");
    stage.stroke(paint, cell * 0.06, isAsked ? [] : [cell * 0.1, cell * 0.14]);
    for (const way of isAsked ? legalWays(scene) : []) {
      const next = step(predator, way),
        at = camera.point(next);
      const isMeal = food.some(prey => distance(prey, next) === 1),
        isHint = way === turns.hint;
      stage.sprite(isMeal ? "meal" : "arrow", at, cell * 0.9, way / 4, isHint ? "--seat-2" : paint);
      const gap = (cell * 0.35 + 9 * stage.ratio) * (way === 2 ? 1 : -1);
      if (isHint) stage.tag("Hint", { x: at.x, y: at.y + gap }, "--seat-2");
    }
  }

  /** @param {Entity} entity @param {boolean} isFood */
  function drawEntity(entity, isFood) {
    const { cell } = camera,
      kind = scene.kind(entity),
      pose = glide(scene, entity, entity, STEP_MS);
    const { x, y } = camera.point(pose),
      isPredator = kind in DIETS,
      small = Math.max(cell * 0.2, 8 * stage.ratio);
    if (!camera.shows({ x, y })) return;
    if (isFood) stage.circle({ x, y }, cell * 0.44).fill("--halo");
    stage.sprite(
      kind,
      { x, y },
      cell * (isPredator || kind === "rock" ? 0.98 : 0.8),
      kind === "rock" ? 0 : pose.turns,
    );
    if (!isPredator) return;
    if (scene.view.seats.length > 2)
      stage.tag(
        `${entity.seat + 1}`,
        { x: x - cell * 0.34, y: y + cell * 0.34 },
        `--seat-${entity.seat}`,
        small,
      );
    if (turnsToStarve(scene, entity) <= HUNGRY_TURNS)
      stage.tag("!", { x: x + cell * 0.34, y: y - cell * 0.34 }, "--danger", small);
  }

  const hasIdleSide = () =>
    [...scene.view.entities.values()].some(
      each => scene.mirror.holds(each.seat) && foodOf(scene, each).length === 0,
    );
  const plays = () => scene.mirror.seats && scene.isPlaying;

  return {
    progress: () =>
      `Turn ${scene.view.turn}${scene.info("rivals") ? ` of ${scene.info("max_turns")}` : ""}`,
    summary: () => summary(scene, turns),
    panel: () => panel(scene, turns),
    receive: message => turns.receive(message),
    close: () => turns.stop(),
    steer(way, event) {
      if (!event?.repeat) turns.give(way);
    },
    tap(x, y) {
      const { prompted } = turns,
        at = prompted && camera.point(prompted);
      if (at && Math.hypot(x - at.x, y - at.y) > camera.cell * 0.4)
        turns.give(wayOf(x - at.x, y - at.y));
    },
    actions: [
      { label: "Walk", key: "g", shown: plays, run: () => turns.give("walk") },
      {
        label: "Hint",
        key: "i",
        shown: plays,
        run: () => turns.mine && scene.send?.({ type: "hint" }),
      },
      {
        label: "Steer idle side",
        key: "escape",
        run: () => {
          turns.steersIdle = true;
        },
        shown: () =>
          plays() &&
          !turns.steersIdle &&
          !scene.info("skittish") &&
          !scene.room.level.number &&
          hasIdleSide(),
      },
    ],

    step(jumped) {
      turns.step(jumped);
      if (jumped) return;
      tellNews(scene);
      for (const event of scene.view.events) {
        const type = scene.schema.events[event.type],
          prey = scene.schema.kinds[event.object];
        if (type === "ate")
          stage.flash({
            cell: event,
            sprite: prey,
            text: `+${points(scene, prey)}`,
            colour: `--seat-${event.subject}`,
          });
        if (type === "starved")
          stage.flash({ cell: event, sprite: "grave", text: "Starved", colour: "--danger" });
        if (type === "born") stage.flash({ cell: event, colour: "--warning" });
      }
    },

    draw() {
      const { prompted } = turns,
        entities = [...scene.view.entities.values()];
      const food = new Set(turns.mine ? foodOf(scene, turns.mine) : []);
      camera.place(stage.box, scene.view, { least: CELL_MIN, near: CELL_NEAR, focus: prompted });
      camera.drawGround("--grass", false, () => camera.chequer());
      camera.clip(() => {
        if (prompted) drawPrompt(prompted, [...food]);
        for (const entity of entities) drawEntity(entity, food.has(entity));
      });
      stage.drawFlashes(camera);
      camera.drawMap(() => [
        ["--edge", entities, 2],
        ["--text", entities.filter(({ seat }) => seat >= 0), 4],
      ]);
    },
  };
}
