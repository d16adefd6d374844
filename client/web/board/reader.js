// Reads a mirror's view by the names in its schema. A field that the game lacks is 0.
import { PHASE } from "./mirror.js";

/** @typedef {import("../messages.js").Field} Field */

const SINCE = 3,
  UNTIL = 4;

/** @param {Field[]} fields */
const byName = fields => new Map(fields.map((field, index) => [field.name, { ...field, index }]));

/** Use one only while its mirror has a view, and stays in the same game. */
export class Reader {
  #info;
  #seat;
  #entity;
  #columns;

  /** @param {import("./mirror.js").Mirror} mirror */
  constructor(mirror) {
    const { schema } = /** @type {import("../messages.js").Entered} */ (mirror.entered);
    this.mirror = mirror;
    this.schema = schema;
    this.#info = byName(schema.info);
    this.#seat = byName([...schema.seat_fields, ...schema.later_seat_fields]);
    this.#entity = byName([...schema.entity_fields, ...schema.later_entity_fields]);
    this.#columns = byName([...schema.columns, ...schema.later_columns]);
  }

  get view() {
    return /** @type {import("./view.js").View} */ (this.mirror.view);
  }
  get room() {
    return /** @type {import("../messages.js").Room} */ (this.mirror.room);
  }
  get isOver() {
    return this.view.result.outcome !== 0;
  }
  get isPlaying() {
    return this.room.phase === PHASE.playing && !this.isOver;
  }
  get isStill() {
    return !this.isPlaying || this.room.counting_down;
  }
  get ownSeats() {
    return [...this.view.seats.keys()].filter(seat => this.mirror.holds(seat));
  }

  /**
   * A field that holds a turn is returned as an age, or as the time left.
   * @param {number[]} values
   * @param {Field & {index: number}} [field]
   */
  read(values, field) {
    const value = values[field?.index ?? -1] ?? 0;
    if (field?.format === SINCE) return Math.max(this.view.turn - value, 0);
    return field?.format === UNTIL ? Math.max(value - this.view.turn, 0) : value;
  }

  /** @param {string} name */
  info(name) {
    return this.read(this.view.info, this.#info.get(name));
  }

  /** @param {number} seat @param {string} name */
  seat(seat, name) {
    return this.read(this.view.seats[seat].fields, this.#seat.get(name));
  }

  /** @param {import("./view.js").Entity} entity @param {string} name */
  field(entity, name) {
    return this.read(entity.fields, this.#entity.get(name));
  }

  /** @param {number} seat @param {string} name */
  rawSeat(seat, name) {
    return this.view.seats[seat].fields[this.#seat.get(name)?.index ?? -1] ?? 0;
  }

  /** @param {import("./view.js").Entity} entity @param {string} name */
  rawField(entity, name) {
    return entity.fields[this.#entity.get(name)?.index ?? -1] ?? 0;
  }

  /** @param {string} name */
  column(name) {
    return this.#columns.get(name);
  }

  /** @param {{kind: number}} entity */
  kind(entity) {
    return this.schema.kinds[entity.kind];
  }

  /** @param {string} kind */
  all(kind) {
    return [...this.view.entities.values()].filter(each => this.kind(each) === kind);
  }
}
