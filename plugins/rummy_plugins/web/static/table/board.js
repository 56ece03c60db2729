// The middle of the table: the stock, the pile and the melds, and which of them are lit.

import { spoken } from "../cards/cards.js";
import { drawAside, drawHand, drawMelds, drawPile, isFaceDown, ofKind } from "../cards/zones.js";
import { once } from "../kit/controls.js";
import { all, el } from "../kit/dom.js";
import { meldForm, NEW_MELD } from "./places.js";

/** @import { Seat } from "./seat.js" */

/** @param {Seat} seat */
export function drawBoard(seat) {
  const { table, scene } = seat;
  /** @param {string} where @param {string} name */
  const target = (where, name) => ({
    onclick: once(() => seat.pointAt(where)),
    "data-at": where,
    "data-name": name,
    "data-spot": `at ${where}`,
    "aria-label": name,
  });
  /** @type {import("../cards/zones.js").Pointer} */
  const pointer = (zone, place, name) =>
    table.actions.length ? target(`${table.zones.indexOf(zone)} ${place}`, name) : undefined;
  const melds = ofKind(table.zones, "melds");
  const open = ofKind(table.zones, "hand").filter(
    (zone) => zone.seat !== scene.seat && !isFaceDown(zone),
  );
  const newMeld = { type: "button", ...target(NEW_MELD, "New meld"), disabled: !meldForm(table) };
  const middle = [
    ofKind(table.zones, "stock", "pile", "spread").map((zone) => drawPile(zone, pointer)),
    table.aside.map(drawAside),
    melds.length > 0 && el("button.new-meld", newMeld, "New meld"),
  ];
  return el(
    `section.board.${melds.length ? "with-melds" : ""}`,
    { "aria-label": "Table" },
    el("div.hands", {}, open.map(drawHand)),
    el(
      "div.laid",
      {},
      melds.map((zone) => drawMelds(zone, scene.players, pointer)),
    ),
    el("div.middle", {}, middle),
  );
}

/** Lights each place that a move could use now. It needs no redrawing, so it works in mid-drag.
 * @param {HTMLElement} root @param {Seat} seat */
export function light(root, seat) {
  for (const node of all("[data-at]", root)) {
    const [move] = seat.isArranging ? [] : seat.movesAt(node.dataset.at ?? "");
    node.classList.toggle("lit", Boolean(move));
    node.classList.toggle("faint", Boolean(move?.minor));
    node.tabIndex = move ? 0 : -1;
    node.ariaLabel = [node.dataset.name, move && spoken(move.label)].filter(Boolean).join(": ");
  }
}
