// What the screens share: who the player is, the server's games, and the room.
import { Mirror } from "./board/mirror.js";
import { visitTo } from "./keyring.js";
import { JOIN, REQUEST, parseSettings, settingList } from "./protocol.js";

/**
 * @typedef {import("./messages.js").Message} Message
 * @typedef {{room?: string, mode: number, watch?: boolean, seats?: number, side?: string,
 *   password?: string, game?: string, settings?: import("./messages.js").Setting[],
 *   bots?: string, map_file?: string}} Join
 */

/**
 * A part of the page. `start` asks the server for what it shows, and is called again after each
 * reconnection. `receive` returns true for a refusal that it has shown itself.
 * @typedef {{element: HTMLElement, start?(): void, receive?(message: Message): boolean | void,
 *   close?(): void}} Part
 * @typedef {Part & {title: string, leavingWarning?(): string | false}} Screen
 */

export class Session {
  mirror = new Mirror();
  name = "";
  isGuest = false;
  /** The room where the server is keeping a seat for this player. */
  heldRoom = "";
  /** @type {import("./messages.js").Game[]} */
  games = [];
  /** @type {import("./messages.js").Invited | null} */
  invitation = null;
  /**
   * The room's players, who stay here while a change of game empties the mirror.
   * @type {{name: string}[]}
   */
  players = [];
  /**
   * The request that led, or will lead, to the room.
   * @type {Join}
   */
  #asked = { mode: JOIN.existing };
  #leavesUnanswered = 0;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.send = connection.send;
  }

  /** How this tab was in its room, which outlasts a reload and a restart of the server. */
  get entrance() {
    return visitTo(this.connection.serverId).entrance;
  }

  /** @param {Join} request */
  join(request) {
    this.#asked = request;
    this.send({ type: "join", ...request });
  }

  /** @param {Omit<Join, "mode">} choice */
  changeGame(choice) {
    Object.assign(this.#asked, choice);
    this.send({ type: "change_game", ...choice });
  }

  leave() {
    this.send({ type: "leave" });
    this.#leavesUnanswered++;
    this.#asked = { mode: JOIN.existing };
    this.mirror.apply({ type: "left" });
    visitTo(this.connection.serverId, { entrance: undefined, chat: undefined });
  }

  /**
   * Returns false for a late message from a room that was left.
   * @param {Message} message
   */
  apply(message) {
    const { type } = message;
    if (this.#leavesUnanswered > 0 && type !== "welcome" && type !== "goodbye") {
      if (type === "left" || type === "refused" && message.request === REQUEST.leave)
        this.#leavesUnanswered--;
      return false;
    }
    this.mirror.apply(message);
    switch (type) {
      case "goodbye":
        this.mirror.apply({ type: "left" });
        break;
      case "welcome":
        this.name = message.name;
        this.isGuest = message.guest;
        this.heldRoom = message.room;
        this.#leavesUnanswered = 0;
        this.#asked = { mode: JOIN.existing };
        this.send({ type: "list_games" });
        break;
      case "game":
        this.games[message.index] = message;
        this.games.splice(message.game_count);
        break;
      case "entered":
        if (this.invitation?.room === message.room) this.invitation = null;
        this.heldRoom = "";
        break;
      case "seated":
      case "room":
        this.players = this.mirror.room?.players ?? this.players;
        this.#rememberEntrance();
        break;
      case "invited":
        this.invitation = message;
    }
    return true;
  }

  #rememberEntrance() {
    const { entered, room } = this.mirror;
    if (!entered || !room) return;
    const seats = [...room.players.keys()].filter(seat => this.mirror.holds(seat));
    const { game, sides } = entered.schema;
    const before = this.entrance?.room === entered.room ? this.entrance.again : undefined;
    const { password = "", bots = "", ...asked } = { ...before, ...this.#asked };
    // The room names every setting but an uploaded map.
    const map = asked.settings?.find(({ key }) => key === "map" && asked.game === game);
    const settings = settingList({ ...map && { map: map.value },
      ...parseSettings(room.party.settings) });
    const mayOpenAgain = seats.length > 0 && !room.daily.day && (password || !entered.locked);
    visitTo(this.connection.serverId, { entrance: {
      room: entered.room, password, seats: seats.length,
      watch: seats.length === 0 && !room.party.queue.includes(this.name),
      side: seats.length === 1 && sides[seats[0]] || "",
      again: mayOpenAgain ? { game, settings, bots } : undefined,
    } });
  }
}
