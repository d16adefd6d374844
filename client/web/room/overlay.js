// Shows the countdown or a panel over the board, and tells a screen reader when that changes.
import { button, element, update } from "../dom.js";
import { panelFor } from "./panel.js";

export function createOverlay() {
  const overlay = element("div", "overlay");
  const announcer = element("p", { class: "unseen", role: "status" });
  let isFolded = false;

  /**
   * @param {import("./facts.js").Facts} facts
   * @param {import("./actions.js").Actions} actions
   * @param {number} seconds What is left of the room's wait.
   */
  function draw(facts, actions, seconds) {
    const panel = panelFor(facts)?.(facts, actions, seconds);
    const title = panel?.title ?? (facts.room.counting_down ? "Get ready" : "");
    const isNew = announcer.textContent !== title;
    if (isNew) {
      announcer.textContent = title;
      isFolded = false;
      overlay.replaceChildren();
    }
    const fold = () => {
      isFolded = !isFolded;
      draw(facts, actions, seconds);
    };
    update(overlay, !panel
      ? title && element("p", "countdown", String(Math.max(seconds, 1)))
      : element("section", isFolded ? "card folded" : "card",
        element("header", "",
          element("h2", "", title), button(isFolded ? "Show" : "Hide", fold, "quiet")),
        element("div", "body", ...panel.body), element("div", "actions", ...panel.buttons)));
    if (isNew && !document.activeElement?.matches("input, dialog *"))
      /** @type {HTMLElement | null} */ (overlay.querySelector(".primary"))?.focus();
  }

  return { element: overlay, announcer, draw };
}
