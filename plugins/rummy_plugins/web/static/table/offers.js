// Which moves get a button, and which belong to a place on the table.

import { cardsIn } from "../cards/cards.js";

// Buttons keep this order, so that a move is always found in the same place.
const KEY_ORDER = "dtpxml";

// The place for a new meld. Any other is named by its zone's number and a place in that.
export const NEW_MELD = "new";

/** @typedef {{key: string, label: string, actions: Action[]}} Offer */

/** A move that uses picked cards gets a key, if the game gave it none. @param {Action} action */
const keyOf = (action) => action.key || (action.zone === "hand" ? "x" : action.final ? "k" : "l");

/** The words that several moves' labels start with. @param {Action[]} actions */
function sharedLabel([first, ...others]) {
  if (!others.length) return first.label;
  const words = first.label.split(" ");
  const differs = words.findIndex((word, at) =>
    others.some((each) => each.label.split(" ")[at] !== word),
  );
  return `${words.slice(0, differs < 0 ? words.length : differs).join(" ") || "Play"} …`;
}

/**
 * One offer for each key. A hint, or else the picked cards, outranks the game's own choice.
 * @param {Table} table @param {Action[]} readings @param {number} picks @param {Action} [hinted]
 * @returns {Offer[]}
 */
export function offers({ actions, forms, zones }, readings, picks, hinted) {
  const awaitsPicks = (/** @type {Action} */ { key }) =>
    picks > 1 && forms.some((form) => form.key === key);
  const laysOtherCards = (/** @type {Action} */ { cards, zone, final }) =>
    picks > 0 && cards.length > 0 && !final && ["", "melds"].includes(zone);
  const keyed = actions.filter((each) => each.key && !awaitsPicks(each) && !laysOtherCards(each));
  const ranked = [hinted ? [hinted] : readings, keyed];
  const found = [...new Set(ranked.flat().map(keyOf))].map((key) => {
    const alike =
      ranked
        .map((moves) => moves.filter((move) => keyOf(move) === key))
        .find((moves) => moves.length) ?? [];
    return { key, label: sharedLabel(alike), actions: alike };
  });
  // Draw and Take each hold their place even when only the other can be played.
  const has = (/** @type {string} */ key) => found.some((offer) => offer.key === key);
  if (has("d") !== has("t") && zones.some(({ kind }) => kind === "pile" || kind === "spread")) {
    found.push(
      has("d")
        ? { key: "t", label: "Take", actions: [] }
        : { key: "d", label: "Draw", actions: [] },
    );
  }
  const rank = (/** @type {Offer} */ { key }) => (KEY_ORDER + key).indexOf(key);
  return found.sort((a, b) => rank(a) - rank(b));
}

/** @param {Table} table */
export const meldForm = ({ forms }) => forms.find((form) => !form.zone && !form.final);

/**
 * The moves that pointing at a place would make.
 * @param {Table} table @param {Action[]} readings @param {number} picks @param {string} where
 */
export function movesAt(table, readings, picks, where) {
  if (where === NEW_MELD)
    return readings.filter(({ at, key }) => !at && key === meldForm(table)?.key);
  const [number, place] = where.split(" ").map(Number);
  const zone = table.zones[number];
  const landing = zone.kind === "spread" ? cardsIn(zone).length : 0;
  const bringing = readings.filter(({ at }) => at?.[0] === number && place === landing + at[1]);
  const needsPicks = zone.kind === "melds" || table.forms.some((form) => form.zone === zone.kind);
  if (bringing.length || (picks && needsPicks)) return bringing;
  const listed = table.actions.filter((action) => action.zone === zone.kind);
  return ["melds", "spread"].includes(zone.kind)
    ? listed.filter((action) => action.place === place)
    : listed.slice(0, 1);
}
