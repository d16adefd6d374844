// The types of the messages in their JSON form, which docs/protocol.md describes. This file holds
// no code, so only the type checker ever loads it.

/**
 * @typedef {{name: string, format: number, kinds: number}} Field
 * @typedef {{game: string, pace: number, sides: string[], kinds: string[], entity_fields: Field[],
 *   bodies: string, seat_fields: Field[], info: Field[], events: string[], columns: Field[],
 *   later_seat_fields: Field[], later_entity_fields: Field[], later_columns: Field[],
 *   first_later_column: number}} Schema
 * @typedef {{key: string, value: string}} Setting
 * @typedef {{name: string, connected: boolean, bot: boolean, stand_in: boolean, open: boolean,
 *   voted: boolean, wins: number, rating: number, rating_change: number}} Player
 * @typedef {{number: number, count: number, title: string, lesson: string, par: number,
 *   stars: number, proposed: number}} RoomLevel
 * @typedef {{name: string, extra_seat: number, played: number, wins: number,
 *   series_wins: number}} Score
 * @typedef {{is_known: boolean, owner: string, settings: string, wants_end: boolean,
 *   first_to: number, scores: Score[], queue: string[], leaving_seats: number}} Party
 * @typedef {number | (number | string)[]} Operation
 */

/**
 * The messages about a room and its match.
 * @typedef {{type: "entered", room: string, schema: Schema, locked: boolean}} Entered
 * @typedef {{type: "seated", seats: number}} Seated
 * @typedef {{type: "room", match: number, phase: number, players: Player[], watchers: number,
 *   ranked: boolean, interval_ms: number, move_clock_ms: number, wait_ms: number,
 *   counting_down: boolean, paused_by: number, exempt_seats: number, cut_off: boolean,
 *   allows_undo: boolean, level: RoomLevel, delays_ms: number[],
 *   daily: {day: number, place: number, winners: number}, bot_time_ms: number,
 *   unready_seats: number, party: Party}} Room
 * @typedef {{type: "snapshot", step: number, operations: Operation[], width: number,
 *   height: number, seat_count: number, info_count: number, history_columns: number,
 *   row_length: number}} Snapshot
 * @typedef {{type: "diff", step: number, operations: Operation[]}} Diff
 * @typedef {{type: "left"}} Left
 * @typedef {{type: "said", name: string, text: string, seat: number}} Said
 * @typedef {{type: "hinted", step: number, direction: number}} Hinted
 * @typedef {{type: "clock", heard_at: number, sent_at: number, turn: number, due_at: number,
 *   level_ms: number}} Clock
 * @typedef {{type: "taken", serial: number, dropped: boolean}} Taken
 * @typedef {{type: "replay_start", version: number, schema: Schema, settings: Setting[],
 *   seed: string, players: Player[], interval_ms: number, time: number}} ReplayStart
 */

/**
 * The messages about the connection.
 * @typedef {{type: "greeting", version: number, server_id: string, needs_password: boolean,
 *   heartbeat_ms: number, keeps_time: boolean, knows_levels: boolean, serves_web: boolean,
 *   web_url: string}} Greeting
 * @typedef {{type: "welcome", name: string, token: string, guest: boolean, room: string}} Welcome
 * @typedef {{type: "goodbye", cause: number, text: string}} Goodbye
 * @typedef {{type: "refused", cause: number, text: string, request: number}} Refused
 * @typedef {{type: "notice", text: string, warning: boolean}} Notice
 * @typedef {{type: "ping"} | {type: "pong"}} Heartbeat
 */

/**
 * The lobby's messages, and the lists.
 * @typedef {{name: string, type: number, min: number, max: number, default: number, help: string,
 *   keeps_ranking: boolean}} Option
 * @typedef {{name: string, help: string, settings: string}} Preset
 * @typedef {{type: "game", index: number, game_count: number, name: string, title: string,
 *   summary: string, pace: number, options: Option[], presets: Preset[], maps: string[],
 *   strategies: string[], tables: number, ladders: string[]}} Game
 * @typedef {{name: string, game: string, phase: number, seat_count: number, open_seats: number,
 *   watchers: number, locked: boolean, variant: string}} RoomSummary
 * @typedef {{type: "rooms", page: number, total: number, items: RoomSummary[]}} Rooms
 * @typedef {{name: string, room: string, seated: boolean}} Person
 * @typedef {{type: "people", page: number, total: number, items: Person[]}} People
 * @typedef {{type: "invited", from: string, room: string, game: string, is_save: boolean}} Invited
 * @typedef {{type: "checked", ticket: number, problem: string}} Checked
 * @typedef {{type: "saved", name: string}} Saved
 * @typedef {{id: number, name: string, game: string, time: number, turn: number, players: string,
 *   result: string}} RecordSummary
 * @typedef {{page: number, total: number, items: RecordSummary[], owners: string[]}} Records
 * @typedef {{type: "saves"} & Records} Saves
 * @typedef {{type: "replays"} & Records} Replays
 * @typedef {{type: "replay_piece", id: number, offset: number, next: number, total: number,
 *   messages: Message[]}} ReplayPiece
 * @typedef {{name: string, bot: boolean, value: number, extra: number, played: number,
 *   won: number}} RankingRow
 * @typedef {{type: "rankings", game: string, table: number, page: number, total: number,
 *   items: RankingRow[], daily: {day: number, recent_day: number, settings: string,
 *   is_over: boolean, seed: string}}} Rankings
 * @typedef {{title: string, lesson: string, par: number, stars: number, turns: number}} Level
 * @typedef {{type: "levels", game: string, option: string, items: Level[]}} Levels
 */

/**
 * Any message from the server.
 * @typedef {Entered | Seated | Room | Snapshot | Diff | Left | Said | Hinted | Clock | Taken
 *   | ReplayStart | Greeting | Welcome | Goodbye | Refused | Notice | Heartbeat | Game | Rooms
 *   | People | Invited | Checked | Saved | Saves | Replays | ReplayPiece | Rankings
 *   | Levels} Message
 */

/**
 * A message to the server. Fields that are left out are zero.
 * @typedef {{type: string, [field: string]: unknown}} Request
 * @typedef {(request: Request) => void} Send
 */

export {};
