// A visitor's skill at a game over time, and their costliest kinds of mistake.

import { call } from "../kit/api.js";
import { link } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { capital, counted } from "../kit/words.js";
import { drawChart } from "./charts.js";
import { working } from "./common.js";

/** @type {Page} */
export async function showProgress(page, _signal, game = "") {
  const top = working(page, "Progress", link("Drill", `#/drill/${game}`));
  /** @type {{progress: Progress, examples: Example[]}} */
  const { progress, examples } = await call(`progress?game=${game}`);
  const leftOut = Object.entries(progress.left_out).map(([what, count]) => `${what} (${count})`);
  const panel = el(
    "section.panel.narrow",
    {},
    progress.played.length > 1 && drawGames(progress),
    progress.games.length
      ? drawSkill(progress)
      : el("p", {}, "Finish a hand, and your progress shows here."),
    progress.kinds.length > 0 && el("h2", {}, "Where the points go"),
    el(
      "ol.findings",
      {},
      progress.kinds.map((kind, at) => drawKind(kind, examples[at])),
    ),
    leftOut.length > 0 && el("p.quiet", {}, `Left out: ${leftOut.join(", ")}.`),
  );
  fill(page, top, panel);
}

/** @param {Progress} progress */
function drawGames({ game, played }) {
  const ways = played.map((name) =>
    name === game ? el("strong", {}, capital(name)) : link(capital(name), `#/progress/${name}`),
  );
  return el("nav.row", { "aria-label": "Games" }, ways);
}

/** @param {Progress} progress */
function drawSkill({ rating, interval, levels, games, decisions, loss }) {
  const scale = Object.entries(levels).map((level) => level.join(" "));
  const points = games.map((game) => ({
    value: game.loss,
    label: game.started.slice(0, 10),
    isMarked: true,
  }));
  const top = Math.ceil(Math.max(1, ...games.map((game) => game.loss)));
  return [
    el("h2", {}, interval ? `Rating ${rating}` : "Too few hands for a rating"),
    interval &&
      el("p", {}, `With 95% confidence, ${interval.join(" to ")}. For scale: ${scale.join(", ")}.`),
    el(
      "p",
      {},
      `${loss.toFixed(2)} points lost a decision, over ${counted(decisions, "decision")} in ${counted(games.length, "game")}.`,
    ),
    drawChart("Loss per decision, game by game. Lower is better.", points, top, (value) =>
      value.toFixed(1),
    ),
  ];
}

/** @param {MistakeKind} kind @param {Example} example */
function drawKind({ kind, mistakes, cost }, { table, grade: { decision, played, verdict } }) {
  const closer =
    table &&
    el("a", { href: `#/analysis/${table}/${decision.hand}/${decision.move}` }, "Look closer");
  const heading = el(
    "strong",
    {},
    `${capital(kind)}: ${counted(mistakes, "time")}, ${Math.round(cost)} points.`,
  );
  return el("li", {}, heading, ` For example, ${played}. ${verdict} `, closer);
}
