// The review of a finished game: its graph, and a position for each move worth a second look.

import { drawPosition } from "../cards/zones.js";
import { call } from "../kit/api.js";
import { drawTable, link, select } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { capital, counted, percent } from "../kit/words.js";
import { drawChart } from "./charts.js";
import { retryButton, working } from "./common.js";

/** @type {Page} */
export async function showReview(page, _signal, id) {
  const top = working(page, "Review", link("Result", `#/table/${id}`));
  /** @type {[Scene, Review]} */
  const [scene, review] = await Promise.all([call(`tables/${id}`), call(`tables/${id}/review`)]);
  const { habits } = review.figures[scene.seat - 1];
  const parts = [drawSummary(scene, review), drawPositions(scene, review), drawHabits(habits)];
  fill(page, top, el("div.review", {}, parts));
}

/** @param {string[]} habits */
function drawHabits(habits) {
  const items = habits.map((habit) => el("p", {}, habit));
  return items.length > 0 && el("section.panel", {}, el("h2", {}, "What cost you most"), items);
}

/** @param {Scene} scene @param {Review} review */
function drawSummary({ id, seat, players }, { figures, grades, luck, note }) {
  const isCosted = figures.some(({ mistakes }) => mistakes !== null);
  const rows = figures.map((each) => [
    el("bdi", {}, players[each.seat - 1]),
    `${each.agreed} of ${each.decisions}`,
    ...(isCosted ? [each.mistakes, each.average_loss?.toFixed(2)] : []),
    each.hints,
  ]);
  const chances = grades.flatMap(({ decision }) =>
    decision.seat === seat && decision.chance !== null
      ? { value: decision.chance, label: `${decision.hand}`, isMarked: decision.mistake }
      : [],
  );
  return el(
    "section.panel.summary",
    {},
    chances.length > 0 &&
      drawChart("Your chance of winning, hand by hand. Dots are mistakes.", chances, 1, percent),
    el(
      "div",
      {},
      drawTable(
        "How each player did",
        ["Player", "As the coach", ...(isCosted ? ["Mistakes", "Loss a move"] : []), "Hints"],
        rows,
      ),
      luck[seat - 1] && el("p", {}, luck[seat - 1]),
      el("p.quiet", {}, note),
      el("div.row", {}, link("Replay", `#/replay/${id}`), link("Drill", "#/drill")),
    ),
  );
}

/** @param {Scene} scene @param {Review} review */
function drawPositions(scene, { positions, figures }) {
  const { mistakes } = figures[scene.seat - 1];
  const list = el("ol.positions");
  /** @param {boolean} isByCost */
  function draw(isByCost) {
    const cost = (/** @type {Position} */ { grade }) => (isByCost ? (grade.decision.cost ?? 0) : 0);
    fill(
      list,
      positions
        .toSorted((a, b) => cost(b) - cost(a))
        .map((position) => drawMoment(scene, position)),
    );
  }
  draw(true);
  const title =
    mistakes === null ? "Where the coach would differ" : `Your ${counted(mistakes, "mistake")}`;
  const order = select(
    [
      [true, "Costliest first"],
      [false, "As played"],
    ],
    true,
    draw,
    { "aria-label": "Order" },
  );
  if (!positions.length) return el("h2.between", {}, "The coach has nothing to show you");
  return [el("div.line.between", {}, el("h2", {}, title), mistakes !== null && order), list];
}

/** @param {Scene} scene @param {Position} position */
function drawMoment({ id, seat, players }, { grade: { decision, played, verdict }, table }) {
  const { hand, move, cost, mistake, hinted } = decision;
  const seen = table.zones.filter((zone) => zone.kind !== "hand" || zone.seat === seat);
  const tags = [
    hinted && el("span.tag", {}, "Hint taken"),
    mistake && el("span.tag.failed", {}, `−${cost?.toFixed(1)}`),
  ];
  return el(
    "li.panel",
    {},
    el("div.line", {}, el("h3", {}, `Hand ${hand}, move ${move}`), el("span.row", {}, tags)),
    el("div.felt", {}, drawPosition({ ...table, zones: seen }, players)),
    el("p", {}, el("strong", {}, `${capital(played)}. `), verdict),
    el(
      "div.row",
      {},
      link("Analyse", `#/analysis/${id}/${hand}/${move}`),
      retryButton(id, decision),
      link("Replay", `#/replay/${id}/${hand}/${move}`),
    ),
  );
}
