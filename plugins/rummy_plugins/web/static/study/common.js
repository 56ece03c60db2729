// What the pages about finished games share.

import { drawPosition } from "../cards/zones.js";
import { openTable } from "../kit/api.js";
import { bar, button } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { drawFacts } from "../table/players.js";

/** Shows a page's bar while the server works. @param {HTMLElement} page @param {string} title @param {Child} way */
export function working(page, title, way) {
  const top = bar(title, way);
  fill(
    page,
    top,
    el("section.panel.narrow", {}, el("p", { role: "status" }, "Working through the cards.")),
  );
  return top;
}

/** @param {string} id @param {{hand: number, move: number}} place */
export function retryButton(id, { hand, move }, label = "Retry") {
  return button(label, () => explained(openTable(`tables/${id}/retry`, { hand, move })));
}

/** A position with its score. @param {Table} table @param {(string | null)[]} players */
export function drawFelt(table, players) {
  const scores = table.scores.map(({ label, points }) =>
    el(
      "p.scores",
      {},
      table.scores.length > 1 && el("span", {}, label),
      points.map((score, at) =>
        el("span", {}, el("bdi", {}, players[at]), " ", el("b", {}, score)),
      ),
    ),
  );
  return el("div.felt", {}, scores, drawFacts(table), drawPosition(table, players));
}
