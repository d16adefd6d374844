// When a message that is sent now will reach the server. It follows client/predict/server_clock.c.
import { clamp } from "../grid.js";

const SAMPLES_MAX = 24,
  SLOW_PERCENTILE = 90,
  MARGIN_MS = 10,
  SET_BACK_MAX_MS = 15,
  DELAY_MAX_MS = 9999;

/** @param {number[]} samples @param {number} percent */
const percentile = (samples, percent) =>
  [...samples].sort((a, b) => a - b)[Math.floor(((samples.length - 1) * percent + 49) / 100)];

export class ServerClock {
  /** @type {number[]} */ up = [];
  /** @type {number[]} */ down = [];
  /** What to add to the page's time. */
  lead = 0;
  delay = 0;
  lag = 0;

  /**
   * @param {number} askedAt
   * @param {number} now
   * @param {import("../../messages.js").Clock} reading
   * @param {boolean} isMoving If so, the clock is set back only a little at a time.
   */
  add(askedAt, now, reading, isMoving) {
    this.up = [...this.up, reading.heard_at - askedAt].slice(-SAMPLES_MAX);
    this.down = [...this.down, now - reading.sent_at].slice(-SAMPLES_MAX);
    const down = percentile(this.down, 50),
      needed = percentile(this.up, SLOW_PERCENTILE) + MARGIN_MS;
    this.delay = clamp(percentile(this.up, 50) + down, 1, DELAY_MAX_MS);
    this.lag = clamp(needed + down, 1, DELAY_MAX_MS);
    const wanted = Math.max(needed, reading.level_ms - down);
    this.lead = isMoving ? Math.max(wanted, this.lead - SET_BACK_MAX_MS) : wanted;
  }
}
