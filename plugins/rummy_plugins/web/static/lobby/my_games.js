// The visitor's games. The server lists those that wait for them first.

import { call } from "../kit/api.js";
import { button, link } from "../kit/controls.js";
import { confirm, dialog, explained } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { titleOf, waitingFor } from "../kit/words.js";
import { isOverdue } from "../table/absence.js";
import { callOf } from "../table/notices.js";

/** @param {Home} home @param {() => unknown} refresh */
export function drawMyGames({ tables, put_away }, refresh) {
  return el(
    "section.panel",
    {},
    el("h2", {}, "My games"),
    el(
      "ul.games",
      {},
      tables.map((table) => drawGame(table, drawPutAway(table, refresh))),
    ),
    el(
      "div.row.after",
      {},
      link("Progress", "#/progress"),
      link("Drill", "#/drill"),
      link("Standings", "#/standings"),
      put_away > 0 && button(`Put away (${put_away})`, () => explained(showPutAway(refresh))),
    ),
  );
}

/** @param {string} id @param {boolean} away */
const putAway = (id, away) => call(`tables/${id}/put-away`, { away });

/** @param {Listed} table @param {() => unknown} refresh */
function drawPutAway(table, refresh) {
  const { id, stage, need } = table;
  const close = () =>
    confirm("Close this game?", "It ends unfinished, for everyone at the table.", "Close it", () =>
      call(`tables/${id}/close`, {}).then(refresh),
    );
  if (stage === "unreadable") return button("Close", close);
  const away = () => explained(putAway(id, true).then(refresh));
  return (
    !need &&
    button("×", away, "put-away", { "aria-label": `Put away ${titleOf(table)}`, title: "Put away" })
  );
}

/** @param {() => unknown} refresh */
async function showPutAway(refresh) {
  /** @type {Home} */
  const { tables } = await call("home?away=true");
  dialog("Games put away", (close) => {
    const bringBack = (/** @type {Listed} */ { id }) =>
      button("Bring back", () => explained(putAway(id, false).then(close).then(refresh)));
    return el(
      "ul.games",
      {},
      tables.map((table) => drawGame(table, bringBack(table))),
    );
  });
}

/** @param {Listed} table @param {Child} tool */
function drawGame(table, tool) {
  const { id, players, totals, created, seat } = table;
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
  return el("li", {}, entry, tool);
}

/** @param {Listed} table */
function standing(table) {
  const { stage, winners, seat, resigned } = table;
  if (stage === "over" && resigned === seat) return "You resigned";
  if (stage === "over" && !winners.length) return "Nobody won";
  if (isOverdue(table)) return "Their time is up";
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
