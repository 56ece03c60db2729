// The visitor's games. The server lists those that wait for them first.

import { call } from "../kit/api.js";
import { button, link } from "../kit/controls.js";
import { confirm } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { titleOf, waitingFor } from "../kit/words.js";
import { callOf } from "../table/notices.js";

/** @param {Listed[]} tables @param {() => unknown} refresh */
export function drawMyGames(tables, refresh) {
  return el(
    "section.panel",
    {},
    el("h2", {}, "My games"),
    el(
      "ul.games",
      {},
      tables.map((table) => drawGame(table, refresh)),
    ),
    el(
      "div.row.after",
      {},
      link("Progress", "#/progress"),
      link("Drill", "#/drill"),
      link("Standings", "#/standings"),
    ),
  );
}

/** @param {Listed} table @param {() => unknown} refresh */
function drawGame(table, refresh) {
  const { id, players, totals, stage, created, seat } = table;
  const scores = players.map((name, at) =>
    [at + 1 === seat ? "You" : (name ?? "(empty seat)"), totals[at]].join(" ").trim(),
  );
  const wanted = callOf(table);
  const entry = el(
    "a",
    { href: `#/table/${id}`, "data-spot": id },
    el(
      "span.line",
      {},
      el("strong", {}, titleOf(table)),
      el(`span.tag.${wanted ? "mine" : ""}`, {}, wanted || standing(table)),
    ),
    el(
      "span.line.quiet",
      {},
      el("span", {}, scores.join(" · ")),
      el("time", {}, new Date(created).toLocaleDateString()),
    ),
  );
  const close = () =>
    confirm("Close this game?", "It ends unfinished, for everyone at the table.", "Close it", () =>
      call(`tables/${id}/close`, {}).then(refresh),
    );
  return el("li", {}, entry, stage === "unreadable" && button("Close", close));
}

/** @param {Listed} table */
function standing(table) {
  const { stage, winners, seat, resigned } = table;
  if (stage === "over" && resigned === seat) return "You resigned";
  if (stage === "over")
    return `You ${winners.includes(seat) ? "won" : "lost"}${resigned ? " by resignation" : ""}`;
  /** @type {Partial<Record<Listed["stage"], string>>} */
  const stages = {
    seating: "Waiting for friends",
    phrase: "Shuffling",
    closed: "Closed",
    unreadable: "Cannot be opened",
  };
  return stages[stage] ?? waitingFor(table);
}
