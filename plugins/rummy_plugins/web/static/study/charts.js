// Draws a line of values, from 0 up to `top`.

import { el } from "../kit/dom.js";

const [WIDTH, HEIGHT] = [360, 130];
const MARGIN = { left: 36, right: 8, top: 8, bottom: 18 };
const LABEL_ROOM = 6.5;

/** @param {string} name @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/**
 * A point's `label` is written wherever it changes.
 * @param {string} title @param {{value: number, label: string, isMarked: boolean}[]} points
 * @param {number} top @param {(value: number) => string} figure
 */
export function drawChart(title, points, top, figure) {
  const x = (/** @type {number} */ at) =>
    MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * at) / Math.max(1, points.length - 1);
  const y = (/** @type {number} */ value) =>
    MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - value / top);
  const levels = [0, top / 2, top].flatMap((value) => [
    shape("line", { x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: y(value), y2: y(value) }),
    shape("text", { x: MARGIN.left - 4, y: y(value) + 3, "text-anchor": "end" }, figure(value)),
  ]);
  let free = 0;
  const labels = points.flatMap(({ label }, at) => {
    const end = x(at) + LABEL_ROOM * label.length;
    if (label === points[at - 1]?.label || x(at) < free || end > WIDTH) return [];
    free = end + LABEL_ROOM;
    return shape("text", { x: x(at), y: HEIGHT - 4 }, label);
  });
  const line = shape("polyline", {
    points: points.map(({ value }, at) => `${x(at)},${y(value)}`).join(" "),
  });
  const dots = points.flatMap(({ value, isMarked }, at) =>
    isMarked ? shape("circle", { cx: x(at), cy: y(value), r: 2.5 }) : [],
  );
  const summary = `From ${figure(points[0].value)} to ${figure(points[points.length - 1].value)}`;
  const chart = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary };
  return el(
    "figure.chart",
    {},
    el("figcaption", {}, title),
    shape("svg", chart, ...levels, ...labels, line, ...dots),
  );
}
