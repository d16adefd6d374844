// The pieces of the panel beside a board.
import { element } from "../dom.js";
import { clamp } from "./grid.js";
import { SPRITES } from "./sprites.js";

/** @type {(tag: string, attributes: object, ...children: Node[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(name: string, tint?: string) => SVGElement} */
export function icon(name, tint = "") {
  const paths = SPRITES[name].flatMap(({ paint, path, width, sides }) =>
    sides.map(side => {
      const colour = (paint || tint).replace(/^--.*/, "var($&)");
      return svg("path", {
        d: path,
        transform: `scale(${side} 1)`,
        "stroke-width": width || 3,
        fill: width ? "none" : colour,
        stroke: width ? colour : "#0006",
      });
    }),
  );
  return svg("svg", { class: "b-icon", viewBox: "-50 -50 100 100", "aria-hidden": true }, ...paths);
}

/** @type {(name: string, words: string, tint?: string) => HTMLElement} */
export const key = (name, words, tint) => element("span", "", icon(name, tint), words);

/** @type {(words: string, share: number, isUrgent?: boolean) => HTMLElement} */
export function gauge(words, share, isUrgent = false) {
  const made = element("div", isUrgent ? "b-gauge b-urgent" : "b-gauge", words);
  made.style.setProperty("--share", `${Math.round(100 * clamp(share, 0, 1))}%`);
  return made;
}

/**
 * A player's line.
 * @type {(scene: import("./scene.js").Scene, seat: number, details: string, colour?: string,
 *   isOut?: boolean) => HTMLElement}
 */
export function card(scene, seat, details, colour = `--seat-${seat}`, isOut = false) {
  const made = element(
    "div",
    isOut ? "b-card b-out" : "b-card",
    element("b", "b-badge", `${seat + 1}`),
    element("bdi", "", scene.name(seat)),
    element("b", "", `${scene.view.seats[seat].score}`),
    element("small", "", [details, scene.note(seat)].filter(Boolean).join(" · ")),
  );
  made.classList.toggle("b-own", scene.mirror.holds(seat));
  made.style.setProperty("--tint", `var(${colour})`);
  return made;
}

/** @param {number} seconds */
export const clock = seconds => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
