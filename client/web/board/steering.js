// Keys, swipes and taps for the games in real time.
import { wayOf } from "./grid.js";

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("./camera.js").Camera} camera
 * @returns {Pick<import("./scene.js").Painter, "steer" | "tap">}
 */
export function steering(scene, camera) {
  /** @param {number} way @param {KeyboardEvent} [event] */
  function steer(way, event) {
    if (scene.mirror.seats && !event?.repeat)
      scene.predictor.move(scene.seatOf(event), camera.way(way));
  }

  return {
    steer,
    // A snake can only turn aside, so a tap means whichever side of it the finger is on.
    tap(x, y) {
      const runner = scene.predictor.show(scene)[scene.seatOf()];
      if (!runner?.body.length) return;
      const head = camera.point(runner.body[0]),
        hasNeck = runner.body.length > 1;
      const goesAcross = runner.heading % 2 !== Number(camera.isTurned);
      steer(wayOf(hasNeck && goesAcross ? 0 : x - head.x, hasNeck && !goesAcross ? 0 : y - head.y));
    },
  };
}
