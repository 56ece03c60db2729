// The table by keyboard. A letter presses the button that shows it.

import { all, spot } from "../kit/dom.js";

/** @import { Seat } from "./seat.js" */

export const KEYS =
  "← and → move along your hand, and Enter picks a card. Where nothing is melded, Enter on a raised card discards it. " +
  "Shift with ← or → moves cards, / groups them, and Escape puts them back. Each button shows its letter.";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {HTMLElement} root @param {Seat} seat @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
export function press(root, seat, { key, shiftKey, repeat }) {
  const cards = all(".own .card", root);
  const focused = cards.findIndex((card) => card.matches(":focus"));
  const step = STEPS[key];
  if (key === "Enter") return repeat;
  if (key === "Escape") {
    seat.arrange(false);
  } else if (key === "/") {
    seat.handle((hand) => hand.group());
  } else if (step && shiftKey) {
    seat.handle((hand) => {
      if (!hand.picked.length && focused >= 0) hand.toggle(focused);
      hand.shift(step);
    });
    spot(root, `card ${seat.hand.picked[0]}`)?.focus();
  } else if (step) {
    const from = focused < 0 ? (seat.hand.picked[0] ?? -1) : focused;
    const to = from < 0 ? cards.length - 1 : (from + step + cards.length) % cards.length;
    if (!seat.picksMany && seat.table.actions.some(({ zone }) => zone === "hand")) {
      seat.handle((hand) => {
        hand.picked = [to];
      });
    }
    spot(root, `card ${to}`)?.focus();
  } else {
    return pressLetter(root, seat, key.toLowerCase(), repeat);
  }
  return true;
}

/** @param {HTMLElement} root @param {Seat} seat @param {string} letter @param {boolean} isHeld */
function pressLetter(root, seat, letter, isHeld) {
  const { seq } = seat.scene;
  const keyed = () => all(`[data-key="${CSS.escape(letter)}"]`, root)[0];
  // The letter may be for a button that the picked cards are about to bring.
  if (!isHeld) seat.reading.then(() => seq === seat.scene.seq && keyed()?.click());
  return Boolean(keyed());
}
