// Which moves belong to a place on the table.

import { cardsIn } from "../cards/cards.js";

// The place for a new meld. Any other is named by its zone's number and a place in that.
export const NEW_MELD = "new";

/** @param {string} where */
export const asNumbers = (where) => where.split(" ").map(Number);

/** @param {Table} table */
export const meldForm = ({ forms }) => forms.find((form) => !form.zone && !form.final);

/**
 * The moves that pointing at a place would make. Picked cards go there, unless it is the stock.
 * @param {Table} table @param {Action[]} readings @param {number} picks @param {string} where
 */
export function movesAt(table, readings, picks, where) {
  if (where === NEW_MELD)
    return readings.filter(({ at, key }) => !at && key === meldForm(table)?.key);
  const [number, place] = asNumbers(where);
  const zone = table.zones[number];
  if (picks && zone.kind !== "stock") {
    const landing = zone.kind === "spread" ? cardsIn(zone).length : 0;
    return readings.filter(({ at }) => at?.[0] === number && place === landing + at[1]);
  }
  const listed = table.actions.filter((action) => action.zone === zone.kind);
  return ["melds", "spread"].includes(zone.kind)
    ? listed.filter((action) => action.place === place)
    : listed.slice(0, 1);
}

/** A card that is dragged to the stock or the pile cannot mean a draw or a take. @param {Action} action */
export const leavesTheHand = ({ zone }) => !["stock", "pile", "spread"].includes(zone);
