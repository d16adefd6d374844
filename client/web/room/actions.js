// What a player can ask of the room. Each function gives a button, or nothing if it does not apply.
import { PACE, PHASE } from "../board/mirror.js";
import { askText, confirmThen, openDialog, closeDialog } from "../dialogs.js";
import { button, capital, element } from "../dom.js";
import { OUTCOME } from "../protocol.js";
import { BOT_LEVELS } from "../screens/chooser.js";

/**
 * @param {import("../session.js").Session} session
 * @param {import("./facts.js").Facts} facts
 * @param {{changeGame(): void, invite(): void, save(name: string): void}} screen
 */
export function roomActions({ send, isGuest }, facts, screen) {
  const { room, view, isLive, isSeated, hasVoted, emptySeats } = facts;
  const stake = facts.isAtStake && "This match is ranked, so that counts as a loss.";
  /** The vote names its match, so that a late one cannot restart the next. */
  const vote = (yes = true) => send({ type: "vote", yes, in_match: room.match });
  /** @type {(shortcut: string, made: HTMLElement) => HTMLElement} */
  const onKey = (shortcut, made) => {
    made.setAttribute("aria-keyshortcuts", shortcut);
    return made;
  };
  /** @type {(label: string, ask?: () => void) => false | HTMLElement} */
  const voteButton = (label, ask = vote) => isSeated && onKey("r",
    hasVoted ? button("Take back", () => vote(false)) : button(label, ask, "primary"));

  function askForBot() {
    const everySeat = element("input", { type: "checkbox", checked: true });
    /** @param {string} strategy */
    const add = strategy => {
      closeDialog();
      send({ type: "add_bot", seat: everySeat.checked ? -1 : emptySeats[0].seat, strategy });
    };
    openDialog("Add a bot", element("p", "", "How well should it play?"),
      element("div", "actions",
        ...BOT_LEVELS.map(level => button(capital(level), () => add(level)))),
      emptySeats.length > 1 && element("label", "check", everySeat, "Fill every empty seat"));
  }

  return {
    vote: voteButton,
    /** @type {(label: string, level: number) => false | HTMLElement} */
    voteForLevel: (label, level) => voteButton(label, () => send({ type: "vote_level", level })),
    retryLevel: () => isSeated && !hasVoted &&
      button("Retry", () => send({ type: "vote_level", level: room.level.number })),
    restart() {
      const action = room.party.wants_end ? "End the match" : "Restart";
      const warning = stake || facts.otherPeople.length === 0 && "This match will be given up.";
      return isLive && voteButton(action, () => confirmThen(action, warning, vote));
    },
    pause: (label = room.phase === PHASE.paused ? "Resume" : "Pause", style = "") =>
      isSeated && isLive && onKey("p",
        button(label, () => send({ type: "pause", yes: room.phase !== PHASE.paused }), style)),
    undo: () => isSeated && room.allows_undo &&
      (room.phase === PHASE.playing || view.result.outcome === OUTCOME.lost) &&
      onKey("z", button("Undo", () => send({ type: "undo" }))),
    sit: () => !isSeated && (facts.hasOpenSeat
      ? button("Take a seat", () => send({ type: "sit", seat: -1 }), "primary")
      : button(facts.isQueued ? "Leave the queue" : "Join the queue",
        () => send({ type: "queue", yes: !facts.isQueued }))),
    stand: () => isSeated && !room.daily.day && button("Give up your seat",
      () => confirmThen("Give up your seat", stake || isLive && "You will only watch this match.",
        () => send({ type: "stand" }))),
    playAlone: () => isSeated && emptySeats.length > 0 &&
      facts.entered.schema.pace === PACE.turns && button("Play both sides",
      () => emptySeats.forEach(({ seat }) => send({ type: "sit", seat }))),
    addBot: () => isSeated && emptySeats.length > 0 && button("Add a bot", askForBot),
    invite: (style = "") => !room.daily.day && button("Invite", screen.invite, style),
    save: () => isSeated && isLive && !isGuest && button("Save",
      () => askText("Save", "A name for this save", `${facts.gameId} ${view.turn}`, screen.save)),
    changeGame: () => facts.isOwner && !room.daily.day && button("Change the game", () =>
      confirmThen("End the match", isLive && `The match must end first. ${
        facts.otherPeople.length ? "The other players must agree. " : ""}${stake || ""}`,
      screen.changeGame)),
  };
}

/** @typedef {ReturnType<typeof roomActions>} Actions */
