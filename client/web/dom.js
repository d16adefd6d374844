// Builds elements. A string only ever becomes a text node, so users' text stays text.

/** @typedef {Node | string | false | 0 | null | undefined} Child A false one is left out. */

/** @param {Child[]} children */
const present = children => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} attributes A string is the class. A function is a
 *   handler, such as `onclick`.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  if (typeof attributes === "string") attributes = attributes ? { class: attributes } : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...present(children));
  return made;
}

/**
 * Gives `parent` these children, but keeps the nodes that it can, so that focus, scrolling and a
 * tap that has begun all survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const wanted = [...element("div", "", ...children).childNodes];
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) {
      parent.append(fresh);
    } else if (old instanceof HTMLElement && fresh instanceof HTMLElement &&
               old.tagName === fresh.tagName) {
      for (const { name } of [...old.attributes])
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) === value) continue;
        // The Content-Security-Policy forbids setting a style as an attribute.
        if (name === "style") old.style.cssText = value;
        else old.setAttribute(name, value);
      }
      old.onclick = fresh.onclick;
      update(old, ...fresh.childNodes);
    } else if (!old.isEqualNode(fresh)) {
      old.replaceWith(fresh);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {(label: string, act: () => void, style?: string) => HTMLButtonElement} */
export const button = (label, act, style = "") =>
  element("button", { type: "button", class: style, onclick: () => act() }, label);

/** @type {(label: string, href: string, style?: string) => HTMLAnchorElement} */
export const link = (label, href, style = "button") => element("a", { href, class: style }, label);

/** @type {(label: string, control: HTMLElement, help?: string) => HTMLElement} */
export const field = (label, control, help) => element("label", "field",
  element("span", "", label, help && element("small", "", help)), control);

/** @type {(submit: () => void, ...children: Child[]) => HTMLFormElement} */
export const form = (submit, ...children) => element("form", {
  onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    submit();
  },
}, ...children);

/**
 * Someone's name, which must not turn the text around it.
 * @param {string} name
 */
export const nameOf = name => element("bdi", "", name);

/** @param {number} count */
export const stars = count => element("span",
  { class: "stars", role: "img", "aria-label": `${count} of 3 stars` },
  "★".repeat(count) + "☆".repeat(3 - count));

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The server words its texts as clauses.
 * @param {string} clause
 * @param {{name: string}[]} people If it starts with one of their names, that keeps its spelling.
 */
export function sentence(clause, people = []) {
  const startsWithName = people.some(({ name }) => name && clause.startsWith(name));
  return (startsWithName ? clause : capital(clause)) + (/[^.!?]$/.test(clause) ? "." : "");
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
