// Life's painter: one world or twins, to scroll and zoom, with an animal to pick and the charts.
import { element, plural } from "../../dom.js";
import { Camera } from "../camera.js";
import { glide } from "../glide.js";
import { step } from "../grid.js";
import { PHASE } from "../mirror.js";
import { icon, key } from "../widgets.js";
import { chart, cycle, figure, genes, statistic } from "./charts.js";
import { drawJungle, drawWorld } from "./world.js";

/** @typedef {import("../view.js").Entity} Entity */

/** The speeds on offer, as milliseconds between eras. */
const INTERVALS = [0, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const CHARTS = [
  ["Plants", "plants", "--seat-0"],
  ["Energy", "mean_energy", "--seat-5"],
  ["Lifespan", "mean_lifespan", "--seat-4"],
  ["Children", "mean_children", "--seat-3"],
];
const NEAREST_CELL = 48,
  WAVE_ERAS = 600;

/** @param {import("../scene.js").Scene} scene @returns {import("../scene.js").Painter} */
export function lifePainter(scene) {
  const { stage } = scene,
    worlds = scene.info("twin") ? ["", "walled_"] : [""];
  const cameras = worlds.map(() => new Camera(stage)),
    [first] = cameras;
  const size = { width: scene.view.width / worlds.length, height: scene.view.height };
  let zoom = 1,
    pickedId = 0,
    follows = false,
    hasPredators = false,
    magic = 0;
  /** @type {import("../grid.js").Cell | undefined} */
  let focus;

  const picked = () => scene.view.entities.get(pickedId);
  const creatures = () => [...scene.all("animal"), ...scene.all("predator")];
  const worldOf = (/** @type {Entity} */ { x }) => Math.floor(x / size.width);
  const tracker = () =>
    [0, 1, 2, 3, 4, 5, 6, 7].find(slot => pickedId && scene.info(`track${slot}_id`) === pickedId);
  const keeps = () => scene.mirror.holds(0) && !scene.isOver;
  /** @type {(name: string, value: number, seat?: number) => void} */
  const command = (name, value, seat = 0) => scene.send?.({ type: "command", name, value, seat });
  /** @param {Entity} entity */
  const cellOf = entity => {
    const { x, y } = glide(
      scene,
      entity,
      entity,
      scene.room.interval_ms,
      scene.field(entity, "heading") / 8,
    );
    return { x: x - worldOf(entity) * size.width, y };
  };

  /** @param {number} factor */
  function zoomBy(factor) {
    zoom = Math.max(
      zoom * Math.min(factor, Math.max((NEAREST_CELL * stage.ratio) / first.cell, 1)),
      1,
    );
  }

  /** @param {number} x @param {number} y */
  function drag(x, y) {
    follows = false;
    focus = { x: (first.centre.x -= x / first.cell), y: (first.centre.y -= y / first.cell) };
  }

  /** @param {number} way */
  function changeSpeed(way) {
    const now = scene.room.interval_ms,
      others = INTERVALS.filter(each => Math.sign(each - now) === way);
    command("interval", others.at(way > 0 ? 0 : -1) ?? now);
  }

  /** @param {Entity} entity @returns {import("./world.js").Look} */
  function lookOf(entity) {
    const heading = scene.field(entity, "heading") / 8;
    if (scene.kind(entity) === "predator")
      return { sprite: "fox", tint: "--fox", size: 1.5, heading };
    const canBreed =
      2 * scene.field(entity, "energy") >= (scene.info("max_energy") || scene.info("start_energy"));
    return {
      sprite: "mouse",
      tint: canBreed ? "--fed" : "--weak",
      size: canBreed ? 1.15 : 0.8,
      heading,
    };
  }

  /**
   * Rings the picked animal, and marks its family.
   * @param {Camera} camera
   * @param {number} world
   */
  function drawMarks(camera, world) {
    const slot = tracker(),
      radius = Math.max(camera.cell * 0.8, 7 * stage.ratio);
    for (const each of pickedId ? creatures() : []) {
      if (worldOf(each) !== world) continue;
      if (each.id === pickedId)
        stage.circle(camera.point(cellOf(each)), radius).stroke("--text", 2.5 * stage.ratio);
      else if (slot !== undefined && (scene.field(each, "marks") >> slot) & 1)
        stage
          .circle(camera.point(cellOf(each)), radius * 0.8)
          .stroke("--seat-3", stage.ratio, [2 * stage.ratio, 3 * stage.ratio]);
    }
  }

  function pickedCard() {
    const animal = picked(),
      slot = tracker();
    const family =
      slot === undefined
        ? ""
        : ` · ${plural(scene.info(`track${slot}_descendants`), "descendant")}`;
    if (!animal)
      return element(
        "p",
        "b-tip",
        pickedId ? `Number ${pickedId} has died${family}.` : "Choose an animal to follow it.",
      );
    const [energy, children] = ["energy", "children"].map(name => scene.field(animal, name));
    const { sprite, tint } = lookOf(animal),
      age = scene.info(`${worlds[worldOf(animal)]}era`) - scene.field(animal, "born");
    return element(
      "div",
      "b-prompt b-mine",
      icon(sprite, tint),
      element("b", "", `Number ${pickedId}`),
      element("small", "", `energy ${energy} · age ${age} · children ${children}${family}`),
      genes("Its genes", [scene.field(animal, "genome")]),
    );
  }

  /** @param {string[]} row */
  const chartOf = ([title, name, paint]) =>
    chart(
      scene,
      title,
      worlds.map(world => [world + name, paint]),
    );

  return {
    drag,
    zoom: zoomBy,
    steer(way) {
      const { x, y } = step({ x: 0, y: 0 }, way);
      drag(-40 * stage.ratio * x, -40 * stage.ratio * y);
    },
    tap(x, y) {
      let least = Math.max(first.cell * 1.5, 24 * stage.ratio);
      pickedId = 0;
      for (const each of creatures()) {
        const at = cameras[worldOf(each)].point(cellOf(each)),
          gap = Math.hypot(at.x - x, at.y - y);
        if (gap < least) [least, pickedId, follows] = [gap, each.id, true];
      }
    },
    actions: [
      {
        label: "Zoom in",
        key: "z",
        shown: () => zoom > 1 || first.cell < 24 * stage.ratio,
        run: () => zoomBy(1.6),
      },
      { label: "Zoom out", key: "x", shown: () => zoom > 1, run: () => zoomBy(1 / 1.6) },
      { label: "Slower", key: "-", shown: keeps, run: () => changeSpeed(1) },
      { label: "Faster", key: "+", shown: keeps, run: () => changeSpeed(-1) },
      {
        label: "One era",
        key: "n",
        shown: () => keeps() && scene.room.phase === PHASE.paused,
        run: () => command("step", 1),
      },
      {
        label: "Track family",
        key: "f",
        shown: () => scene.send && picked() && tracker() === undefined,
        run: () => command("track", pickedId, -1),
      },
    ],

    step(jumped) {
      const count = worlds.reduce((sum, world) => sum + scene.info(`${world}magic_count`), 0);
      if (count > magic && !jumped) scene.say("Magic! The last five animals were copied.");
      magic = count;
      hasPredators ||= scene.info("start_predators") > 0 || statistic(scene, "predators") > 0;
      if (pickedId >= scene.info("next_id")) pickedId = 0; // A replay has gone back.
    },

    draw() {
      const { width, height } = stage.box,
        animal = picked(),
        isTwin = worlds.length > 1;
      const isStacked =
        Math.min(width / size.width, height / 2 / size.height) >
        Math.min(width / 2 / size.width, height / size.height);
      if (animal && follows) focus = cellOf(animal);
      cameras.forEach((camera, world) => {
        const box = isStacked
          ? { x: 0, y: (world * height) >> 1, width, height: height / worlds.length }
          : { x: (world * width) >> 1, y: 0, width: width / worlds.length, height };
        camera.place(box, size, { zoom, focus, snaps: !follows });
        camera.drawGround("--steppe", isTwin ? world === 0 : scene.info("wrap") > 0, () =>
          drawJungle(scene, camera),
        );
        camera.clip(() => {
          drawWorld(scene, camera, lookOf, world * size.width);
          drawMarks(camera, world);
        });
        camera.drawMap(() => []);
        if (isTwin)
          stage.tag(
            world ? "Walled" : "Wrapped",
            { x: camera.frame.x + camera.frame.width / 2, y: camera.frame.y },
            "--muted",
          );
      });
    },

    progress() {
      const ms = scene.room.interval_ms;
      const speed = ms ? `${figure("speed", 1000 / ms)}/s` : "full speed";
      return `Era ${scene.view.turn}${scene.send ? ` · ${speed}` : ""}`;
    },

    summary: () =>
      `Life, era ${scene.view.turn}. ${worlds
        .map(world =>
          ["animals", "plants", "predators"]
            .map(name => `${figure(name, statistic(scene, world + name) || 0)} ${name}`)
            .join(", "),
        )
        .join(". In the walled world, ")}.`,

    panel: () => [
      worlds.every(world => statistic(scene, `${world}animals`) === 1) &&
        element("b", "", "One animal is left, and it takes two to breed."),
      pickedCard(),
      element(
        "div",
        "b-charts",
        ...(hasPredators
          ? worlds.flatMap(world => [
              chart(
                scene,
                "Prey / predators",
                [
                  [`${world}animals`, "--fed"],
                  [`${world}predators`, "--fox"],
                ],
                WAVE_ERAS,
              ),
              cycle(scene, world),
            ])
          : [chartOf(["Animals", "animals", "--fed"])]),
        scene.info("vigilance") > 0 && chartOf(["On watch", "mean_vigilance", "--seat-6"]),
        ...CHARTS.map(chartOf),
        genes(
          "Genes",
          scene.all("animal").map(each => scene.field(each, "genome")),
        ),
      ),
      worlds.length > 1 &&
        element("p", "b-tip", "Solid lines are the wrapped world, and dashed ones the walled."),
      element(
        "div",
        "b-legend",
        key("mouse", "can breed", "--fed"),
        key("mouse", "weak (small)", "--weak"),
        hasPredators && key("fox", "predator", "--fox"),
        key("plant", "plant"),
      ),
    ],
  };
}
