// What surrounds every screen: the masthead, and the banners for invitations and a lost connection.
import { openDialog } from "./dialogs.js";
import { button, element, link, nameOf, sentence, update } from "./dom.js";
import { route } from "./routes.js";

const PLACES = [["", "Play"], ["saves", "Saves"], ["replays", "Replays"], ["rankings", "Rankings"]];

export const UNENCRYPTED = location.protocol !== "https:" &&
  "This connection is not encrypted. Others on the network can read what you send, passwords too.";

export const unencryptedBadge = () => UNENCRYPTED && button("Not encrypted",
  () => openDialog("Not encrypted", element("p", "", UNENCRYPTED)), "badge warning");

/** @type {(label: string, href: string) => HTMLElement} */
export const backLink = (label, href) =>
  element("a", { class: "button quiet back", href, "aria-label": label }, "←");

/** @type {(game: string) => HTMLElement} */
export const art = game => element("img", { class: "art", alt: "", src: `art/${game}.svg` });

/** @type {(session: import("./session.js").Session, place: string, rename: () => void) => void} */
export function drawFrame(session, place, rename) {
  const [masthead, banners] = document.querySelectorAll("#masthead, #banners");
  update(masthead,
    element("a", { class: "brand", href: route() }, art("snake"), "Terrarium"),
    element("nav", "tabs", ...PLACES.map(([to, label]) =>
      element("a", { href: route(to), "aria-current": to === place && "page" }, label))),
    unencryptedBadge(),
    element("button", { class: "quiet me", title: "Change your name", onclick: rename },
      session.name));

  const { invitation, heldRoom, connection } = session;
  document.body.classList.toggle("offline", connection.trouble !== "");
  const dismiss = () => {
    Object.assign(session, { invitation: null, heldRoom: "" });
    drawFrame(session, place, rename);
  };
  const room = invitation?.room ?? (place === "room" ? "" : heldRoom);
  const words = invitation
    ? [nameOf(invitation.from),
      invitation.is_save ? " has loaded your saved match in " : " invites you to "]
    : ["Your seat is being kept in "];
  update(banners,
    connection.trouble
      ? element("p", "toast warning", `${sentence(connection.trouble)} Connecting again…`)
      : room && place !== "login" && element("div", "banner card",
        element("p", "", ...words, nameOf(room), "."),
        element("div", "actions",
          button("Not now", dismiss), link("Go there", route("room", room), "button primary"))));
}
