// A score sheet.

import { drawTable } from "./controls.js";
import { el } from "./dom.js";
import { namesAt, titled } from "./words.js";

/** Partners share a column. @param {Pick<Scene, "columns" | "sides" | "players">} sheet */
export function drawSheet({ columns, sides, players }) {
  const cells = (/** @type {number[]} */ points) => sides.map(([seat]) => points[seat - 1]);
  const tables = columns.map(({ title, rows, totals }) => {
    const heads = sides.map((side) => el("bdi", {}, namesAt(side, players)));
    const body = rows.map(({ label, points }) => [
      label
        .replace(/^(\d+) scored$/, "$1.")
        .replace(/^(\d+) /, "$1. ")
        .replaceAll("-", " "),
      ...cells(points),
    ]);
    return drawTable(
      title || "Score sheet",
      [title || "Hand", ...heads],
      [...body, ["Total", ...cells(totals)]],
    );
  });
  return el("div.sheet", {}, tables);
}

/** The sheet under its heading, as it is printed. @param {Sheet} sheet */
export function drawWholeSheet(sheet) {
  const { title, day, winners, players, about } = sheet;
  const date = day && new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "long" });
  return el(
    "section.panel.printed",
    {},
    el("h2", {}, [titled(title), date].filter(Boolean).join(", ")),
    drawSheet(sheet),
    winners.length > 0 && el("p.prompt", {}, `${namesAt(winners, players)} won the game.`),
    about.map((line) => el("p.quiet", {}, line)),
  );
}
