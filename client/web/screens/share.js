// The link to this page, with the ways to pass it on.
import { button, element } from "../dom.js";

/** @param {string} label */
export function shareLink(label) {
  const url = location.href;
  const input = element("input", { readonly: true, value: url, "aria-label": label });
  const copy = button("Copy", () => {
    input.select();
    // Unlike navigator.clipboard, this works on a page that is not encrypted.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  }, "primary");
  // Sharing fails when the user only changes their mind.
  const share = () => navigator.share({ url }).catch(() => {});
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return element("div", "",
    element("div", "share", input, copy, "share" in navigator && button("Share", share)),
    isLocal && element("small", "", "This link works only on this computer. For others, open " +
      "the page at the address that the server shows."));
}
