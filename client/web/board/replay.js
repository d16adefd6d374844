// Plays a replay: a board with controls to play, pause, change speed and seek.
import { button, element, update } from "../dom.js";
import { createBoard } from "./board.js";
import { clamp } from "./grid.js";
import { isForOthers } from "./input.js";
import { PACE, PHASE } from "./mirror.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16],
  MOVE_MS = 300,
  FULL_SPEED_MS = 20,
  STALL_MS = 250;

/**
 * Fills `holder`, which must have a size of its own. `seek` counts steps from the replay's first.
 * @param {HTMLElement} holder
 * @param {import("../messages.js").Message[]} messages
 */
export function createReplayPlayer(holder, messages) {
  const timeline = new Timeline(messages),
    { mirror, frames, turns } = timeline,
    last = frames.length - 1;
  const room = /** @type {import("../messages.js").Room} */ (mirror.room),
    turnMs = room.interval_ms || FULL_SPEED_MS;
  const timeOf = (/** @type {number} */ index) =>
    mirror.entered?.schema.pace === PACE.turns ? index * MOVE_MS : turns[index] * turnMs;
  let position = 0,
    playedAt = 0,
    frame = 0;

  const toggle = button("", () => play(!frame)),
    screen = element("div", "b-screen"),
    result = element("p", "b-result");
  const slider = element("input", { type: "range", max: last, "aria-label": "Position" });
  const speed = element("select", { "aria-label": "Speed" });
  speed.append(...SPEEDS.map(each => new Option(`${each}×`, `${each}`, each === 1, each === 1)));
  const [back, forth] = [-1, 1].map(by =>
    Object.assign(
      button(by < 0 ? "‹" : "›", () => stepBy(by)),
      { ariaLabel: by < 0 ? "Step back" : "Step forward" },
    ),
  );
  const root = element(
    "div",
    "b-replay",
    screen,
    result,
    element("div", "b-controls", toggle, back, forth, slider, speed),
  );
  result.setAttribute("role", "status");
  holder.replaceChildren(root);
  const board = createBoard(screen, mirror, null);

  /** @param {number} index */
  function show(index) {
    if (index !== timeline.index) {
      timeline.go(index);
      board.receive(frames[index]);
    }
    const { outcome = 0, winner = -1, reason = "" } = mirror.view?.result ?? {};
    const headline =
      winner >= 0
        ? `${room.players[winner].name} won`
        : ["", "Won", "Lost", "A draw", "Stopped"][outcome];
    update(
      result,
      outcome ? `${headline}: ${reason}.` : index === last && "The replay was cut short here.",
    );
    slider.valueAsNumber = index;
    slider.setAttribute("aria-valuetext", `Turn ${turns[index]} of ${turns[last]}`);
  }

  /** @param {number} step */
  function seek(step) {
    show(clamp(Math.round(step) || 0, 0, last));
    position = timeOf(timeline.index);
  }

  /** @param {number} steps */
  function stepBy(steps) {
    play(false);
    seek(timeline.index + steps);
  }

  function advance() {
    const now = performance.now();
    position += Math.min(now - playedAt, STALL_MS) * Number(speed.value);
    playedAt = now;
    room.interval_ms = turnMs / Number(speed.value);
    while (timeline.index < last && timeOf(timeline.index + 1) <= position)
      show(timeline.index + 1);
    if (timeline.index < last) frame = requestAnimationFrame(advance);
    else play(false);
  }

  /** @param {boolean} plays */
  function play(plays) {
    cancelAnimationFrame(frame);
    if (plays && timeline.index === last) seek(0);
    playedAt = performance.now();
    frame = plays ? requestAnimationFrame(advance) : 0;
    room.phase = plays ? PHASE.playing : PHASE.paused;
    toggle.textContent = plays ? "Pause" : "Play";
    board.receive();
  }

  const closing = new AbortController();
  slider.oninput = () => seek(slider.valueAsNumber);
  // It hears each key before the board does, which would scroll a world with the arrows.
  document.addEventListener(
    "keydown",
    event => {
      if (isForOthers(event) || (event.key === " " && event.target instanceof HTMLButtonElement))
        return;
      const leap = event.shiftKey ? Math.ceil(last / 10) : 1;
      const steps = { ArrowLeft: -leap, ArrowRight: leap, Home: -last, End: last }[event.key];
      if (steps) stepBy(steps);
      else if (event.key === " ") play(!frame);
      else return;
      event.preventDefault();
    },
    { capture: true, signal: closing.signal },
  );
  seek(0);
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);

  return {
    seek,
    close() {
      cancelAnimationFrame(frame);
      closing.abort();
      board.close();
      root.remove();
    },
  };
}
