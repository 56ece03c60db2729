// The first page's way to a score sheet.

import { form, labelled, link, select } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { namesAt, titled } from "../kit/words.js";

const MOST_SHOWN = 8;

/** @param {Choice[]} games @param {OwnGames} own @param {ListedPad[]} pads */
export function drawRealCards(games, own, pads) {
  /** @type {[string, string][]} */
  const pages = [];
  for (const { name } of own.games) pages.push([`own/${name}`, titled(name)]);
  for (const { value } of games) pages.push([`new/${value}`, titled(value)]);
  let [[chosen]] = pages;
  const choose = (/** @type {string} */ page) => {
    chosen = page;
  };
  const start = () => {
    location.hash = `#/${chosen}/cards`;
  };
  const list = (/** @type {ListedPad[]} */ some) => el("ul.games", {}, some.map(drawPad));
  return el(
    "section.panel",
    {},
    el("h2", {}, "With real cards"),
    form(
      start,
      labelled("Score pad", select(pages, chosen, choose)),
      el("button.wide", {}, "Keep score"),
    ),
    pads.length > 0 && list(pads.slice(0, MOST_SHOWN)),
    pads.length > MOST_SHOWN &&
      el("details", {}, el("summary", {}, "Earlier sheets"), list(pads.slice(MOST_SHOWN))),
    pads.length > 0 && el("div.row.after", {}, link("Standings", "#/standings/sheets")),
  );
}

/** @param {ListedPad} pad */
function drawPad({ id, game }) {
  const { players, winners, hands, started } = game;
  const standing = winners.length ? `${namesAt(winners, players)} won` : `Hand ${hands + 1}`;
  return el(
    "li",
    {},
    el(
      "a",
      { href: `#/pad/${id}` },
      el(
        "span.line",
        {},
        el("strong", {}, titled(game.game)),
        el("span.tag", {}, game.void ? "Void" : standing),
      ),
      el(
        "span.line.quiet",
        {},
        el("span", {}, players.join(" · ")),
        el("time", {}, new Date(started).toLocaleDateString()),
      ),
    ),
  );
}
