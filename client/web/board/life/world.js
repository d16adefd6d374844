// Draws a world of Life at any scale: as creatures from near, and as squares and wedges from afar.
import { glide } from "../glide.js";

/**
 * @typedef {import("../view.js").Entity} Entity
 * @typedef {{sprite: string, tint: string, size: number, heading?: number}} Look
 */

const PICTURES_FROM = 9;

/**
 * @param {import("../scene.js").Scene} scene
 * @param {import("../camera.js").Camera} camera
 * @param {(entity: Entity) => Look | null} lookOf For each animal and predator.
 * @param {number} left The column at which this world begins, for twins lie side by side.
 */
export function drawWorld(scene, camera, lookOf, left = 0) {
  const { stage } = scene,
    { pen } = stage,
    { cell } = camera,
    isNear = cell >= PICTURES_FROM * stage.ratio;
  for (const kind of ["plant", "animal", "predator"]) {
    for (const entity of scene.all(kind)) {
      if (entity.x < left || entity.x >= left + camera.size.width) continue;
      let at = camera.point({ x: entity.x - left, y: entity.y });
      if (!camera.shows(at)) continue;
      const look = kind === "plant" ? { sprite: kind, tint: "--leaf", size: 0.7 } : lookOf(entity);
      if (look && isNear) {
        const pose =
          kind === "plant"
            ? null
            : glide(scene, entity, entity, scene.room.interval_ms, look.heading);
        if (pose) at = camera.point({ x: pose.x - left, y: pose.y });
        stage.sprite(look.sprite, at, cell * look.size, pose?.turns, look.tint);
      } else if (look && kind === "predator") {
        const reach = Math.max(cell * 0.8, 2 * stage.ratio);
        pen.beginPath();
        for (const [across, down] of [
          [0, -1],
          [1, 1],
          [-1, 1],
        ])
          pen.lineTo(at.x + across * reach, at.y + down * reach);
        stage.fill(look.tint);
      } else if (look) {
        const side = kind === "plant" ? cell : Math.max(cell * look.size * 0.8, stage.ratio);
        pen.fillStyle = stage.colour(look.tint);
        pen.fillRect(at.x - side / 2, at.y - side / 2, side, side);
      }
    }
  }
}

/** @param {import("../scene.js").Scene} scene @param {import("../camera.js").Camera} camera */
export function drawJungle(scene, camera) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map(name =>
    scene.info(`jungle_${name}`),
  );
  camera.fillCells({ x, y, width, height }, "--jungle");
}
