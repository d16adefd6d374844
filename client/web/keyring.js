// What the browser remembers. Several servers may use one address in turn, so all that is secret
// is filed under the id of the server that it is for, and is read only after that id's greeting.

/**
 * How to get back into a room. See `Session.join`.
 * @typedef {{room: string, watch: boolean, seats: number, side: string, password: string,
 *   again?: {game: string, settings: import("./messages.js").Setting[], bots: string}}} Entrance
 * @typedef {{name?: string, token?: string, password?: string, entrance?: Entrance,
 *   chat?: {room: string, lines: import("./messages.js").Said[]}}} Visit
 */

/** It stands in for storage that the browser denies, until the page is closed. */
const memory = new Map();

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} [value] It is written first, if there is one.
 */
function stored(storage, key, value) {
  key = `terrarium.${key}`;
  if (value !== undefined) memory.set(key, value);
  try {
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key) ?? "";
  } catch {
    return memory.get(key) ?? "";
  }
}

/**
 * Returns the player's name, after changing it if one is given.
 * @param {string} [name]
 */
export const playerName = name => stored("localStorage", "name", name);

/**
 * The secret that proves this browser's names on a server.
 * @param {string} serverId
 */
export function secretFor(serverId) {
  const key = `secret.${serverId}`;
  return stored("localStorage", key) || stored("localStorage", key,
    btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(16)))));
}

/**
 * This tab's visit to a server, after any changes. It survives a reload, and no other tab sees it.
 * @param {string} serverId
 * @param {Visit} [changes]
 * @returns {Visit}
 */
export function visitTo(serverId, changes) {
  const key = `visit.${serverId}`;
  const visit = { ...JSON.parse(stored("sessionStorage", key) || "{}"), ...changes };
  if (changes) stored("sessionStorage", key, JSON.stringify(visit));
  return visit;
}
