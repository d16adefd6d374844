// Getting into a room by its name: coming back to it, its password, and being turned away.
import { button, element, sentence } from "../dom.js";
import { CAUSE, JOIN, REQUEST } from "../protocol.js";
import { gate, lobbyLink, passwordForm } from "../screens/login.js";

/**
 * @param {import("../session.js").Session} session
 * @param {boolean} watch
 * @param {(obstacle: HTMLElement) => void} show
 */
export function createDoor(session, watch, show) {
  /** @type {import("../session.js").Join} */
  let request = { mode: JOIN.existing };
  /**
   * How to open the room again, if it went when this player dropped or the server stopped.
   * @type {import("../keyring.js").Entrance["again"]}
   */
  let again;

  return {
    /** @param {string} name The room's, as the server spells it if it has said. */
    knock(name) {
      const entrance = session.entrance?.room === name ? session.entrance : undefined;
      const { seats, side, password } = entrance ?? {};
      again = entrance?.again;
      request = { room: name, watch: entrance?.watch ?? watch, seats, side, password,
        mode: JOIN.existing };
      session.join(request);
    },

    /** @param {import("../messages.js").Message} message */
    receive(message) {
      if (message.type !== "refused" || message.request !== REQUEST.join) return false;
      if (message.cause === CAUSE.other && again && request.mode === JOIN.existing) {
        request = { ...request, ...again, mode: JOIN.orCreate };
        session.join(request);
      } else if (message.cause === CAUSE.password) {
        show(gate("This room is locked", passwordForm("The room's password",
          request.password ? message.text : "", password => {
            request = { ...request, password };
            session.join(request);
          }), lobbyLink()));
      } else {
        show(gate("This room is not open", element("p", "", sentence(message.text)),
          message.cause === CAUSE.limit && button("Try again", () => session.join(request)),
          lobbyLink()));
      }
      return true;
    },
  };
}
