// A list that the server sends a page at a time.
import { button, element, update } from "../dom.js";
import { PAGE_SIZE } from "../protocol.js";

/**
 * @param {import("../session.js").Session} session
 * @param {import("../messages.js").Request} request
 * @param {string} emptyText
 */
export function createPagedList(session, request, emptyText) {
  const list = element("div");
  /** @param {number} page */
  const ask = page => session.send({ ...request, page });
  return {
    element: list,
    start: () => ask(0),
    /** @type {(answer: {page: number, total: number}, content: HTMLElement) => void} */
    show({ page, total }, content) {
      const pages = Math.ceil(total / PAGE_SIZE);
      if (page > 0 && page >= pages) return ask(Math.max(pages - 1, 0));
      /** @type {(label: string, to: number) => HTMLElement} */
      const turn = (label, to) =>
        Object.assign(button(label, () => ask(to)), { disabled: to < 0 || to >= pages });
      update(list, total ? content : element("p", "empty", emptyText),
        pages > 1 && element("div", "pages",
          turn("Previous", page - 1), `Page ${page + 1} of ${pages}`, turn("Next", page + 1)));
    },
  };
}

/** @param {HTMLElement[]} items */
export const rows = items => element("ul", "rows", ...items);

/** @typedef {import("../dom.js").Child} Child */
/** @type {(picture: Child, title: Child, detail: string, ...actions: Child[]) => HTMLElement} */
export const row = (picture, title, detail, ...actions) => element("li", "", picture,
  element("div", "", element("b", "", title), element("small", "", detail)), ...actions);

/**
 * Tells a screen reader which row a control is in.
 * @type {(control: HTMLElement, what: string) => HTMLElement}
 */
export function about(control, what) {
  control.setAttribute("aria-label", `${control.textContent}: ${what}`);
  return control;
}
