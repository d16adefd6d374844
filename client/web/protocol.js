// The protocol's numbers that the page needs. See docs/protocol.md.

export const CAUSE = { other: 0, password: 2, name: 3, exists: 4, limit: 5, stale: 6, shutdown: 7,
  silence: 8, replaced: 10 };
export const JOIN = { orCreate: 0, existing: 1, create: 2, quick: 3 };
export const OPTION = { number: 0, switch: 1, ratio: 2, map: 3 };
export const OUTCOME = { won: 1, lost: 2, draw: 3 };
/** The types of the requests whose refusals the page deals with itself. */
export const REQUEST = { join: 3, leave: 5, save: 17, replay: 22, changeGame: 33 };
export const PAGE_SIZE = 16;
export const MAP_BYTES_MAX = 60000;

/**
 * Reads words of the form KEY=VALUE.
 * @param {string} words
 * @returns {Record<string, string>}
 */
export function parseSettings(words) {
  return Object.fromEntries(words.split(" ").filter(Boolean).map(word => word.split("=")));
}

/** @param {Record<string, string>} values */
export function settingList(values) {
  return Object.entries(values).map(([key, value]) => ({ key, value }));
}
