// Every move of one position, ranked; and the way to play on from it.

import { AS_TEXT, RANKS, SYMBOLS } from "../cards/cards.js";
import { call, reasonOf } from "../kit/api.js";
import { button, drawTable, link } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { capital, percent, sentence } from "../kit/words.js";
import { drawFelt, retryButton, working } from "./common.js";

const [MOST_REASONS, MOST_COLUMNS, SHADES] = [5, 5, 5];

/** @type {Page} */
export async function showAnalysis(page, _signal, id, hand, move) {
  const top = working(page, `Hand ${hand}, move ${move}`, [
    link("Review", `#/review/${id}`),
    link("Replay", `#/replay/${id}/${hand}/${move}`),
  ]);
  /** @type {Scene} */
  const scene = await call(`tables/${id}`);
  const status = el("p", { role: "status" });

  function playOut() {
    fill(status, "Playing the best moves out.");
    load("?rollout=true").catch((error) => fill(status, reasonOf(error)));
  }

  async function load(query = "") {
    /** @type {Analysis} */
    const found = await call(`tables/${id}/analysis/${hand}/${move}${query}`);
    const ways = [
      !found.rollouts && button("Play them out", playOut, "primary"),
      found.seat === scene.seat && retryButton(id, found, "Retry from here"),
    ];
    fill(status);
    const panel = el(
      "section.panel",
      {},
      drawRanking(found),
      el("div.row", {}, ways),
      status,
      drawDetails(found),
    );
    fill(page, top, el("div.study", {}, drawFelt(found.table, scene.players), panel));
  }

  await load();
}

/** @param {Analysis} analysis */
function drawRanking({ moves, rollouts, coach, chance_of_winning: chance }) {
  const rows = moves.map(({ move, played, cost, interval }, at) => [
    `${at + 1}. ${move}${played ? " (played)" : ""}`,
    cost.toFixed(1),
    ...(interval ? [interval.map((end) => end.toFixed(1)).join(" to ")] : []),
  ]);
  return [
    el("h2", {}, `Best: ${moves[0].move}`),
    el("p", {}, sentence(moves[0].reason)),
    chance !== null && el("p", {}, `Chance of winning the game: ${percent(chance)}.`),
    drawTable("Moves", ["Move", "Cost", ...(rollouts ? ["95% interval"] : [])], rows),
    rollouts > 0 &&
      el("p.quiet", {}, `Each was played out ${rollouts} times by ${coach}, on the same deals.`),
  ];
}

/** @param {Analysis} analysis */
function drawDetails({ moves, rollouts, opponents_cards: chances }) {
  const explained = moves.filter(({ played }, at) => at > 0 && (played || at < MOST_REASONS));
  const reasons = explained.map(({ move, reason }) =>
    el("li", {}, el("strong", {}, `It beats ${move}`), `: ${reason}.`),
  );
  return [
    el("ul.findings.checks", {}, reasons),
    rollouts > 0 && drawOutcomes(moves.slice(0, MOST_COLUMNS)),
    Object.keys(chances).length > 0 && [
      el("h2", {}, "What the opponent holds, in per cent"),
      drawCardMap(chances),
    ],
  ];
}

/** @param {RankedMove[]} moves */
function drawOutcomes(moves) {
  const ways = [...new Set(moves.flatMap(({ rates }) => Object.keys(rates)))].sort().reverse();
  const rows = ways.map((way) => [
    capital(way),
    ...moves.map(({ rates }) => percent(rates[way] ?? 0)),
  ]);
  return drawTable("Outcomes", ["After move", ...moves.map((_, at) => `${at + 1}`)], rows);
}

/** @param {Record<string, number>} chances */
function drawCardMap(chances) {
  const cell = (/** @type {string} */ card) =>
    card in chances
      ? el(
          `span.shade-${Math.round((SHADES - 1) * chances[card])}`,
          {},
          Math.round(100 * chances[card]),
        )
      : "·";
  const rows = [..."shdc"].map((suit) => [
    SYMBOLS[suit] + AS_TEXT,
    ...[...RANKS].map((rank) => cell(rank + suit)),
  ]);
  return el(
    "div.card-map",
    {},
    drawTable(
      "The opponent's cards",
      ["", ...[...RANKS].map((rank) => rank.replace("T", "10"))],
      rows,
    ),
  );
}
