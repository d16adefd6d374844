// The page's links. Each is in the fragment, so the server has only one page to serve.

/** @param {(string | number)[]} parts */
export const route = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** A part that is badly escaped is taken as it was typed. */
export function currentRoute() {
  return location.hash.slice(2).split("/").map(part => {
    try {
      return decodeURIComponent(part);
    } catch {
      return part;
    }
  });
}

/**
 * Changes the address bar, and leaves the screen as it is.
 * @param {string} hash
 */
export const showRoute = hash => history.replaceState(null, "", hash);
