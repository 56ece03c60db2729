// Every move of one position, ranked; and the way to play on from it.

import { AS_TEXT, RANKS, SYMBOLS } from "../cards/cards.js";
import { call, reasonOf } from "../kit/api.js";
import { drawTable, link } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { capital, percent, sentence } from "../kit/words.js";
import { drawFelt, retryButton, working } from "./common.js";

const [MOST_REASONS, MOST_COLUMNS, SHADES] = [4, 5, 5];

/** Each request plays the best moves out for longer than the last, on more of the same deals. */
const SECONDS = [0.5, 2, 5];

/** @type {Page} */
export async function showAnalysis(page, signal, id, hand, move) {
  const top = working(page, `Hand ${hand}, move ${move}`, [
    link("Review", `#/review/${id}`),
    link("Replay", `#/replay/${id}/${hand}/${move}`),
  ]);
  const path = `tables/${id}/analysis/${hand}/${move}`;
  /** @type {[Scene, Analysis]} */
  const [scene, first] = await Promise.all([call(`tables/${id}`), call(path)]);
  const [ranking, details] = [el("div"), el("div")];
  const status = el("p.quiet", { role: "status" }, "Playing the best moves out.");

  function show(/** @type {Analysis} */ found) {
    fill(ranking, drawRanking(found));
    fill(details, drawDetails(found));
  }

  async function improve() {
    for (const seconds of first.moves.length > 1 ? SECONDS : []) {
      if (signal.aborted) return;
      show(await call(`${path}?rollout=true&seconds=${seconds}`));
    }
    fill(status);
  }

  show(first);
  const retry = first.seat === scene.seat && retryButton(id, first, "Retry from here");
  const panel = el("section.panel", {}, ranking, el("div.row", {}, retry), status, details);
  fill(page, top, el("div.study", {}, drawFelt(first.table, scene.players), panel));
  improve().catch((error) => fill(status, reasonOf(error)));
}

/** @param {Analysis} analysis */
function drawRanking({ moves, rollouts, verdict, chance_of_winning: chance }) {
  const rows = moves.map(({ move, played, cost, interval }, at) => [
    `${at + 1}. ${move}${played ? " (played)" : ""}`,
    cost.toFixed(1),
    ...(interval ? [interval.map((end) => end.toFixed(1)).join(" to ")] : []),
  ]);
  return [
    el("h2", {}, `Best: ${moves[0].move}`),
    el("p", {}, sentence(moves[0].reason)),
    verdict && el("p", {}, verdict),
    chance !== null && el("p", {}, `Chance of winning the game: ${percent(chance)}.`),
    drawTable("Moves", ["Move", "Cost", ...(rollouts ? ["95% interval"] : [])], rows),
    rollouts > 0 && el("p.quiet", {}, `Each was played out ${rollouts} times, on the same deals.`),
  ];
}

/** @param {Analysis} analysis */
function drawDetails({ moves, rollouts, endings, opponents_cards: chances }) {
  const equals = moves.filter((each) => each.about_equal).map(({ move }) => move);
  const beaten = moves.slice(1).filter((each) => !each.about_equal);
  const explained = beaten.filter(({ played }, at) => played || at < MOST_REASONS);
  const reasons = explained.map(({ move, reason }) =>
    el("li", {}, el("strong", {}, `It beats ${move}`), `: ${reason}.`),
  );
  return [
    equals.length > 0 && el("p", {}, el("strong", {}, "About equal"), `: ${equals.join("; ")}.`),
    el("ul.findings.checks", {}, reasons),
    rollouts > 0 && drawOutcomes(moves.slice(0, MOST_COLUMNS), endings),
    Object.keys(chances).length > 0 && [
      el("h2", {}, "What the opponent holds, in per cent"),
      drawCardMap(chances),
    ],
  ];
}

/** @param {RankedMove[]} moves @param {Record<string, string>} endings */
function drawOutcomes(moves, endings) {
  const rows = Object.entries(endings).map(([way, words]) => [
    capital(words),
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
