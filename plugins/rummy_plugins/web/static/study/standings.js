// Who is strongest: at this server's tables, or on the visitor's own score sheets.

import { call } from "../kit/api.js";
import { bar, drawTable, folded, labelled, link, select } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { titled } from "../kit/words.js";

const METHOD =
  "A rating starts at 1500. It probably lies within the margin beside it, so where margins " +
  "overlap much, the order may be luck. Only finished games count.";

/** @type {Page} */
export async function showStandings(page, _signal, source = "") {
  const isOwn = source === "sheets";
  /** @type {Record<string, string>} */
  const asked = { game: "", since: "", until: "" };
  const [games, figures] = [el("div"), el("div")];

  /** @param {Record<string, string>} change */
  async function load(change = {}) {
    Object.assign(asked, change);
    const query = new URLSearchParams(Object.entries(asked).filter(([, value]) => value));
    /** @type {Standings} */
    const found = await call(`standings/${isOwn ? "sheets" : "tables"}?${query}`);
    /** @type {[string, string][]} */
    const names = found.games.map((name) => [name, titled(name)]);
    const picker = select(names, found.game, (game) => explained(load({ game })), {
      "data-spot": "game",
    });
    fill(games, names.length > 0 && labelled("Game", picker));
    fill(figures, drawStandings(found.standings));
  }

  /** @param {string} label @param {string} key */
  function dayField(label, key) {
    const input = el("input", { type: "date" });
    input.onchange = () => explained(load({ [key]: input.value }));
    return labelled(label, input);
  }

  await load();
  fill(
    page,
    bar(
      "Standings",
      isOwn ? link("This server's", "#/standings") : link("My sheets", "#/standings/sheets"),
    ),
    el(
      "section.panel.narrow.printed",
      {},
      el("h2", {}, isOwn ? "On my score sheets" : "At this server's tables"),
      games,
      dayField("From", "since"),
      dayField("To", "until"),
      figures,
    ),
  );
}

/** @param {Standing[]} standings */
function drawStandings(standings) {
  if (!standings.length) return el("p", {}, "No finished games match.");
  /** @param {number} rating */
  const placeOf = (rating) => 1 + standings.filter((other) => other.rating > rating).length;
  const rows = standings.map(({ player, bot, rating, interval, games, wins }) => [
    [`${placeOf(rating)}. `, el("bdi", {}, player), bot && " (bot)"],
    `${rating} ± ${interval[1] - rating}`,
    games,
    wins,
  ]);
  const meetings = standings.map(({ player, against }) => [
    el("h3", {}, el("bdi", {}, player)),
    drawTable(
      `${player} against each`,
      ["Against", "Games", "Ahead", "Behind"],
      against.map((met) => [el("bdi", {}, met.player), met.games, met.wins, met.losses]),
    ),
  ]);
  return [
    drawTable("Standings", ["Player", "Rating", "Games", "Wins"], rows),
    el("p.quiet", {}, METHOD),
    folded("Head to head", meetings),
  ];
}
