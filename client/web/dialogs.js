// Modal questions, and the notices that come and go.
import { button, element, field, form } from "./dom.js";

const TOAST_MS = 5000, TOASTS_MAX = 2;

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function openDialog(title, ...children) {
  closeDialog();
  const dialog = element("dialog", { "aria-label": title },
    element("h2", "", title), ...children,
    element("button", { class: "close quiet", "aria-label": "Close", onclick: closeDialog }, "×"));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
}

/**
 * Runs `act` if the user agrees, or at once if there is no warning to agree to.
 * @type {(action: string, warning: string | false, act: () => void) => void}
 */
export function confirmThen(action, warning, act) {
  if (!warning) return act();
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(`${action}?`, element("p", "", warning), element("div", "actions",
    button("Cancel", closeDialog), button(action, agree, "primary")));
}

/** @type {(action: string, label: string, offer: string, take: (text: string) => void) => void} */
export function askText(action, label, offer, take) {
  const input = element("input", { required: true, value: offer });
  const submit = () => {
    closeDialog();
    take(input.value);
  };
  openDialog(action, form(submit, field(label, input),
    element("div", "actions", element("button", "primary", action))));
  input.select();
}

export const clearToasts = () => document.getElementById("toasts")?.replaceChildren();

/** @param {string} text */
export function toast(text, isWarning = false) {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const made = element("p", isWarning ? "toast warning" : "toast", text);
  toasts.append(made);
  if (toasts.children.length > TOASTS_MAX) toasts.firstChild?.remove();
  setTimeout(() => made.remove(), TOAST_MS);
}
