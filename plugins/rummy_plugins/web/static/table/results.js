// The end of a hand and of a game, as cards and figures.

import { drawLines } from "../cards/cards.js";
import { drawAside, drawHand, drawMelds, ofKind } from "../cards/zones.js";
import { call, openTable } from "../kit/api.js";
import { button, drawTable, link } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { drawSheet } from "../kit/sheet.js";
import { listed, namesAt, titled, waitingFor } from "../kit/words.js";
import { absenceButtons, drawClock, ownStanding } from "./absence.js";
import { isTaught } from "./guide.js";

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** @param {Scene} scene @param {number[]} winners */
function whoWon({ seat, players }, winners) {
  const names = winners.filter((each) => each !== seat).map((each) => players[each - 1] ?? "");
  return `${listed(winners.includes(seat) ? ["You", ...names] : names) || "Nobody"} won`;
}

/** A side's cards, and how its points came about. @param {Dealt} scene @param {number[]} side */
function drawSide({ table, result, working, players, sides }, side) {
  const [first] = side;
  const zones = table.zones.filter(({ seat }) => seat !== null && side.includes(seat));
  const items = working
    .filter(({ points }) => points[first - 1])
    .map(({ label, points }) => [label, signed(points[first - 1])]);
  const points = result?.points[first - 1] ?? 0;
  if (!zones.length && !points && sides.length > 2) return null;
  return el(
    `section.side.${result?.winners.includes(first) ? "winning" : ""}.${side.length === 1 ? "alone" : ""}`,
    {},
    el("h2.line", {}, el("bdi", {}, namesAt(side, players)), el("b", {}, signed(points))),
    ofKind(zones, "hand").map(drawHand),
    ofKind(zones, "melds").map((zone) => drawMelds(zone, players)),
    items.length > 0 && drawTable("Points", [], items),
  );
}

/** @param {Dealt} scene */
function drawHandResult(scene) {
  const { table, sides, result, players } = scene;
  const winnersFirst = sides.toSorted(
    ([a], [b]) => Number(result?.winners.includes(b)) - Number(result?.winners.includes(a)),
  );
  const common = ofKind(table.zones, "melds").filter(
    ({ seat, groups }) => seat === null && groups.length,
  );
  return [
    el(
      "div.sides",
      {},
      winnersFirst.map((side) => drawSide(scene, side)),
    ),
    common.map((zone) => el("div.side", {}, drawMelds(zone, players))),
    table.aside.map((group) => el("div.side", {}, drawAside(group))),
  ];
}

/** @param {Scene} scene */
const drawStory = ({ story }) =>
  el("details.panel", {}, el("summary", {}, "The hand, move by move"), drawLines(story));

/** @param {Scene} scene */
const sheetPanel = (scene) =>
  el("section.panel", {}, el("h2", {}, "Score sheet"), drawSheet(scene));

/** @param {Scene} scene */
const handTitle = ({ hand, result }) =>
  `Hand ${hand}: ${titled(result?.outcome ?? "").toLowerCase()}`;

/** @param {Dealt} scene @param {() => unknown} ready @param {string} remark */
export function drawShowdown(scene, ready, remark) {
  const isAwaited = scene.awaited.includes(scene.seat);
  const onward = isAwaited
    ? button("Next hand", ready, "primary.wide", { "data-key": "n" })
    : el("p", {}, drawClock(scene) || `${waitingFor(scene)}.`);
  const lesson =
    "That was a whole hand. Below is how it was scored. From here, ask for a hint when you want one.";
  return el(
    "div.results",
    {},
    el(
      "div.verdict",
      {},
      el("h2", {}, `${whoWon(scene, scene.result?.winners ?? [])} the hand`),
      el("p.quiet", {}, scene.table.outcome || handTitle(scene)),
      el("p.remark", {}, ownStanding(scene) || (isTaught(scene) && lesson)),
    ),
    drawHandResult(scene),
    sheetPanel(scene),
    drawStory(scene),
    el("div.onward", {}, remark && el("p.problem", {}, remark), onward, absenceButtons(scene)),
  );
}

/** @param {Dealt} scene */
export function drawEnding(scene) {
  const { id, winners, players, sides, resigned, columns, result } = scene;
  const standings = sides.map((side) =>
    el(
      `li.${winners.includes(side[0]) ? "winning" : ""}`,
      {},
      el("b", {}, columns.at(-1)?.totals[side[0] - 1]),
      el("bdi", {}, namesAt(side, players)),
    ),
  );
  return el(
    "div.results",
    {},
    el(
      "div.verdict",
      {},
      el(
        "h2",
        {},
        scene.timed_out && !winners.length
          ? "The game was called off"
          : `${whoWon(scene, winners)} the game`,
      ),
      scene.timed_out && el("p", {}, scene.timed_out),
      resigned &&
        el("p", {}, `${resigned === scene.seat ? "You" : players[resigned - 1]} resigned.`),
      el("ul.standings", {}, standings),
      drawRematch(scene),
      el(
        "div.row",
        {},
        link("Review", `#/review/${id}`),
        link("Replay", `#/replay/${id}`),
        link("Audit", `#/audit/${id}`),
      ),
    ),
    result && [el("h2.between", {}, handTitle(scene)), drawHandResult(scene)],
    sheetPanel(scene),
    drawStory(scene),
    drawRecord(scene),
  );
}

/** @param {Scene} scene */
function drawRematch({ id, rematch, hints, players, seat }) {
  const asking = rematch.filter((name) => name !== players[seat - 1]);
  const label = hints ? "Play again" : rematch.length ? "Join the rematch" : "Rematch";
  return [
    asking.length > 0 &&
      el(
        "p.remark",
        { role: "status" },
        `${listed(asking)} ${asking.length > 1 ? "want" : "wants"} a rematch.`,
      ),
    button(label, () => explained(openTable(`tables/${id}/rematch`, {})), "primary.wide", {
      "data-spot": "rematch",
    }),
    asking.length > 0 &&
      asking.length === rematch.length &&
      button("No, thanks", () => explained(call(`tables/${id}/decline`, {})), "wide"),
  ];
}

/** @param {Scene} scene */
function drawRecord({ id, receipt }) {
  const downloads = Object.entries({ log: "log", history: "history", html: "web page" }).map(
    ([kind, name]) =>
      link(`Download ${name}`, `api/tables/${id}/download/${kind}`, { download: true }),
  );
  return el(
    "section.panel",
    {},
    el("h2", {}, "Keep this game"),
    el("p", {}, "Receipt: ", el("code.receipt", {}, receipt)),
    el("div.row", {}, downloads),
  );
}
