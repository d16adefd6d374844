// The WebSocket: it logs in, keeps a heartbeat, and connects again whenever it is lost.
import { playerName, secretFor, visitTo } from "./keyring.js";
import { CAUSE } from "./protocol.js";

/** @typedef {import("./messages.js").Message} Message */

const RETRY_FIRST_MS = 100, RETRY_MAX_MS = 4000, CONNECT_BEAT_MS = 5000, WAKE_MS = 4000;
const SILENT_BEATS_MAX = 3;
const PASSING_CAUSES = [CAUSE.limit, CAUSE.shutdown, CAUSE.silence];

export class Connection {
  serverId = "";
  needsPassword = false;
  isLoggedIn = false;
  /** Why it is trying to connect again, or empty if it is not. */
  trouble = "";
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = RETRY_FIRST_MS;
  #timer = 0;
  #silentBeats = 0;
  #beatMs = CONNECT_BEAT_MS;
  #isRenamed = false;

  /**
   * @param {(message: Message) => void} receive It gets a goodbye only if that is final.
   * @param {() => void} onTrouble
   */
  constructor(receive, onTrouble) {
    this.receive = receive;
    this.onTrouble = onTrouble;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
  }

  open() {
    this.close();
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
    this.#socket = socket;
    socket.onopen = () => this.#write({ type: "hello", version: 1 });
    socket.onclose = () => this.retry();
    socket.onmessage = event => {
      this.#silentBeats = 0;
      for (const message of [JSON.parse(event.data)].flat())
        if (this.#socket === socket) this.#take(message);
    };
    this.#beatMs = CONNECT_BEAT_MS;
    this.#silentBeats = 0;
    this.#beatIn(this.#beatMs);
  }

  /**
   * Logs in as a new player, who holds none of this tab's seats.
   * @param {string} name
   */
  openAs(name) {
    playerName(name);
    this.#isRenamed = true;
    this.open();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.isLoggedIn = false;
  }

  retry(trouble = this.trouble || "the connection is lost") {
    this.close();
    this.trouble = trouble;
    this.#timer = setTimeout(() => this.open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MAX_MS);
    this.onTrouble();
  }

  /** A request that is made while the connection is down is dropped. */
  send = (/** @type {import("./messages.js").Request} */ request) => {
    if (this.isLoggedIn) this.#write(request);
  };

  /** @param {import("./messages.js").Request} request */
  #write(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** @param {number} delayMs */
  #beatIn(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#silentBeats >= SILENT_BEATS_MAX) return this.retry();
      if (this.#silentBeats++ > 0) this.send({ type: "ping" });
      this.#beatIn(this.#beatMs);
    }, delayMs);
  }

  /** A socket that slept may be dead without knowing it, so it gets one chance to answer. */
  #wake() {
    if (this.isLoggedIn) {
      this.send({ type: "ping" });
      this.#silentBeats = SILENT_BEATS_MAX;
      this.#beatIn(WAKE_MS);
    } else if (this.trouble && !this.#socket) {
      this.open();
    }
  }

  /** @param {import("./messages.js").Greeting} greeting */
  #logIn({ server_id, needs_password, heartbeat_ms }) {
    this.serverId = server_id;
    this.needsPassword = needs_password;
    this.#beatMs = heartbeat_ms;
    const visit = visitTo(server_id, this.#isRenamed ? { name: "", token: "" } : undefined);
    if (needs_password && !visit.password)
      return this.#take({ type: "goodbye", cause: CAUSE.password, text: "" });
    this.#write({
      type: "login", name: visit.name || playerName(), secret: secretFor(server_id),
      token: visit.token, password: visit.password, knows_variants: true, knows_parties: true,
    });
  }

  /** @type {(message: Message) => void} */
  #take(message) {
    switch (message.type) {
      case "greeting":
        return this.#logIn(message);
      case "ping":
        return this.send({ type: "pong" });
      case "welcome":
        visitTo(this.serverId, { name: message.name, token: message.token });
        this.isLoggedIn = true;
        this.#isRenamed = false;
        this.#retryMs = RETRY_FIRST_MS;
        this.trouble = "";
        break;
      case "goodbye":
        if (PASSING_CAUSES.includes(message.cause)) return this.retry(message.text);
        if (message.cause === CAUSE.password) visitTo(this.serverId, { password: "" });
        this.close();
        this.trouble = "";
    }
    this.receive(message);
  }
}
