// Plays the replay that its page holds. replay_page.c puts SOURCES before this: the text of each of
// the board's modules, by its path.
/* eslint-env browser */
/* global SOURCES */

/** @type {Map<string, string>} */
const addresses = new Map();

/**
 * Returns an address that a module can be imported from. Nothing is relative to such an address, so
 * the module's own imports are given theirs first. The modules must import in no circle.
 * @param {string} path
 * @returns {string}
 */
function addressOf(path) {
  let address = addresses.get(path);
  if (!address) {
    // @ts-expect-error The type checker sees this file without what is put before it.
    const source = String(SOURCES[path]).replace(/ from "(\.[^"]+)";$/gm, (_, relative) =>
      ` from "${addressOf(new URL(relative, `file:///${path}`).pathname.slice(1))}";`);
    address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    addresses.set(path, address);
  }
  return address;
}

import(addressOf("board/replay.js")).then(({ createReplayPlayer }) => {
  const messages = JSON.parse(document.getElementById("replay")?.textContent ?? "");
  /** @type {{players: {name: string}[], seed: string}} */
  const { players, seed } = messages[0];
  // The marks around a name keep one that is written from the right from turning the others.
  const names = new Set(players.map(({ name }) => `\u2068${name}\u2069`));
  document.title = `${[...names].join(" against ")}, seed ${seed}`;
  document.querySelector("h1")?.append(document.title);
  createReplayPlayer(document.querySelector("main"), messages);
});
