// The pieces of the panel beside a board. Text is only ever added as text.
import { clamp } from "./grid.js";
import { SPRITES } from "./sprites.js";

/** @typedef {Node | string | boolean} Child */

/** @type {(tag: string, classes: string, ...children: Child[]) => HTMLElement} */
export function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.flatMap(child => (typeof child === "boolean" ? [] : child)));
  return element;
}

/** @type {(tag: string, attributes: object, ...children: Node[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(label: string, run: () => void) => HTMLElement} */
export function button(label, run) {
  return Object.assign(html("button", "", label), { type: "button", onclick: run });
}

/**
 * Replaces only the children that differ.
 * @type {(parent: Element, children: Child[]) => void}
 */
export function refill(parent, children) {
  const fresh = [...html("div", "", ...children).childNodes];
  fresh.forEach((child, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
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
export const key = (name, words, tint) => html("span", "", icon(name, tint), words);

/** @type {(words: string, share: number, isUrgent?: boolean) => HTMLElement} */
export function gauge(words, share, isUrgent = false) {
  const element = html("div", isUrgent ? "b-gauge b-urgent" : "b-gauge", words);
  element.style.setProperty("--share", `${Math.round(100 * clamp(share, 0, 1))}%`);
  return element;
}

/**
 * A player's line.
 * @type {(scene: import("./scene.js").Scene, seat: number, details: string, colour?: string,
 *   isOut?: boolean) => HTMLElement}
 */
export function card(scene, seat, details, colour = `--seat-${seat}`, isOut = false) {
  const element = html(
    "div",
    isOut ? "b-card b-out" : "b-card",
    html("b", "b-badge", `${seat + 1}`),
    html("bdi", "", scene.name(seat)),
    html("b", "", `${scene.view.seats[seat].score}`),
    html("small", "", [details, scene.note(seat)].filter(Boolean).join(" · ")),
  );
  element.classList.toggle("b-own", scene.mirror.holds(seat));
  element.style.setProperty("--tint", `var(${colour})`);
  return element;
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const clock = seconds => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
