// The safari's painter: the world around one predator, and the scores.
import { element } from "../../dom.js";
import { Camera } from "../camera.js";
import { glide } from "../glide.js";
import { PHASE } from "../mirror.js";
import { steering } from "../steering.js";
import { card, clock, gauge, key } from "../widgets.js";
import { chart, figure, statistic } from "./charts.js";
import { drawJungle, drawWorld } from "./world.js";

/** The sorts of prey, from the percentage of the time that they keep watch. */
const PREY = [
  { from: 55, sprite: "shy", tint: "--seat-6", words: "shy" },
  { from: 30, sprite: "wary", tint: "--fed", words: "wary" },
  { from: 0, sprite: "mouse", tint: "--easy", words: "easy" },
];
const CELLS_IN_VIEW = 27,
  LABEL_TICKS = 16,
  STARVING_TICKS = 20,
  NEWS_STEP = 0.15;

/** @param {import("../scene.js").Scene} scene @returns {import("../scene.js").Painter} */
export function safariPainter(scene) {
  const { stage, mirror } = scene,
    camera = new Camera(stage);
  let chosen = 0,
    labelUntil = 0,
    announced = 0;

  /** While the room waits, the rules have not heard who is in it. */
  const players = () =>
    [...scene.view.seats.keys()].filter(
      seat =>
        scene.seat(seat, "playing") &&
        (scene.room.phase !== PHASE.waiting || scene.room.players[seat].name),
    );
  const followed = () => scene.seatOf() ?? players().find(seat => seat >= chosen) ?? players()[0];
  const seconds = (/** @type {number} */ ticks) => Math.ceil((ticks * scene.info("delay")) / 1000);
  const isStarving = (/** @type {number} */ seat) =>
    scene.seat(seat, "energy") <= STARVING_TICKS * scene.info("predator_move_energy");

  /** @param {number} seat @param {import("../glide.js").Pose} pose */
  function drawHunter(seat, pose) {
    const { cell } = camera,
      at = camera.point(pose),
      paint = `--seat-${seat}`,
      isMine = mirror.holds(seat);
    if (!camera.shows(at)) return;
    if (seat === followed() && !scene.seat(seat, "rest")) {
      // It is ready to catch what comes this near.
      stage.circle(at, cell * 1.5).fill("--halo");
      stage.stroke(paint, stage.ratio, [3 * stage.ratio, 4 * stage.ratio]);
    }
    stage.sprite("fox", at, cell * 2.1, pose.turns, paint);
    const isNew = scene.isStill || scene.view.turn < labelUntil,
      warns = isMine && !isNew && isStarving(seat);
    stage.tag(
      warns ? "Eat!" : isMine && isNew ? "You" : `${seat + 1}`,
      { x: at.x, y: at.y - cell * 1.5 },
      warns ? "--danger" : paint,
      11 * stage.ratio,
    );
  }

  return {
    ...steering(scene, camera),
    actions: [
      {
        label: "Follow next",
        key: "f",
        shown: () => !mirror.seats && players().length > 1,
        run: () => {
          chosen = followed() + 1;
        },
      },
    ],

    step(jumped) {
      const { turn, events } = scene.view,
        vigilance = statistic(scene, "mean_vigilance") || 0;
      if (jumped) [announced, labelUntil] = [vigilance, turn + LABEL_TICKS];
      for (const event of jumped ? [] : events) {
        const type = scene.schema.events[event.type],
          seat = event.subject;
        const text = { ate: "+1", starved: "Starved" }[type];
        if (text && seat >= 0)
          stage.flash({
            cell: event,
            text: seat === followed() ? text : "",
            colour: `--seat-${seat}`,
          });
        if (type === "took_over" && mirror.holds(seat)) labelUntil = turn + LABEL_TICKS;
        if (type === "starved" && mirror.holds(seat))
          scene.say("You starved, and will take over another predator.");
      }
      if (vigilance < announced + NEWS_STEP) return;
      announced = vigilance;
      scene.say(
        `The prey have evolved: they now keep watch ${figure("vigilance", vigilance)} of the time.`,
      );
    },

    draw() {
      const { view } = scene,
        { box } = stage,
        runners = scene.predictor.show(scene);
      const poses = new Map(
        players()
          .filter(seat => runners[seat].body.length)
          .map(seat => [
            seat,
            glide(
              scene,
              view.seats[seat],
              runners[seat].body[0],
              scene.room.interval_ms,
              runners[seat].heading / 4,
            ),
          ]),
      );
      const steered = new Set(view.seats.map((_, seat) => scene.seat(seat, "predator")));
      const least = Math.max(Math.sqrt(box.width * box.height) / stage.ratio / CELLS_IN_VIEW, 16);
      camera.loops = scene.info("wrap") > 0;
      camera.place(box, view, { least, focus: poses.get(followed()) });
      camera.drawGround("--steppe", camera.loops, () => {
        drawJungle(scene, camera);
        camera.chequer();
      });
      camera.clip(() => {
        drawWorld(scene, camera, entity => {
          if (scene.kind(entity) === "predator")
            return steered.has(entity.id) ? null : { sprite: "fox", tint: "--wild", size: 1.4 };
          return {
            ...(PREY.find(({ from }) => scene.field(entity, "vigilance") >= from) ?? PREY[2]),
            size: 1.1,
          };
        });
        for (const animal of scene.all("animal").filter(each => scene.field(each, "fleeing"))) {
          const { x, y } = camera.point(glide(scene, animal, animal, scene.room.interval_ms));
          stage.text(
            "!",
            { x: x + camera.cell * 0.5, y: y - camera.cell * 0.5 },
            camera.cell * 0.7,
            "--danger",
          );
        }
        poses.forEach((pose, seat) => drawHunter(seat, pose));
      });
      stage.drawFlashes(camera);
      camera.drawMap(() => [
        ["--edge", scene.all("animal"), 1.5],
        ["--text", [...poses.values()], 4],
      ]);
      stage.isMoving ||= mirror.seats > 0 && !scene.isStill;
    },

    progress: () =>
      scene.info("seconds")
        ? `${clock(seconds(scene.info("ends_in")))} left`
        : clock(seconds(scene.view.turn)),
    summary: () =>
      `Safari. ${players()
        .map(seat => `${scene.name(seat)} has caught ${scene.view.seats[seat].score}.`)
        .join(" ")}`,

    panel() {
      const { seats } = scene.view,
        seat = followed();
      return [
        seat >= 0 &&
          (seats[seat].body.length
            ? gauge(
                "Energy",
                scene.seat(seat, "energy") / (2 * scene.info("start_energy")),
                isStarving(seat),
              )
            : gauge(`Starved: back in ${seconds(scene.seat(seat, "returns_in"))} s`, 0, true)),
        element(
          "div",
          "b-cards",
          ...players()
            .sort((a, b) => seats[b].score - seats[a].score)
            .map(each => card(scene, each, "")),
        ),
        element(
          "div",
          "b-legend",
          ...PREY.map(({ sprite, words, tint }) => key(sprite, words, tint)).reverse(),
          key("fox", "wild", "--wild"),
        ),
        scene.info("vigilance") > 0 &&
          chart(scene, "Prey on watch", [["mean_vigilance", "--seat-6"]]),
        element(
          "p",
          "b-tip",
          "Run within a cell of an animal to catch it.",
          scene.info("refuge") > 0 && " The jungle is their refuge.",
        ),
        mirror.seats > 0 && element("p", "b-tip b-keys", "Steer with the arrows or WASD."),
        mirror.seats > 0 && element("p", "b-tip b-touch", "Swipe, or tap where to run."),
      ];
    },
  };
}
