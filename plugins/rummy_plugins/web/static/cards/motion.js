// Makes cards travel. It compares where they were drawn before and after, and knows no moves.

import { all, find } from "../kit/dom.js";
import { drawCard, HIDDEN } from "./cards.js";

const [FLIGHT_MS, SLIDE_MS, SPREAD_MS] = [340, 180, 300];
const EASING = "cubic-bezier(0.3, 0.1, 0.2, 1)";

/** @typedef {{place: string, card: string, box: DOMRect, node?: HTMLElement}} Sighting */

/** Every card under `root`, by its `data-place`. @param {HTMLElement} root @returns {Map<string, Sighting[]>} */
export function survey(root) {
  const places = all("[data-place]", root).map((zone) => {
    const { place = "", hidden } = zone.dataset;
    const nodes = all("[data-card]", zone);
    const box = (nodes.at(-1) ?? zone).getBoundingClientRect();
    const sightings = hidden
      ? Array.from({ length: Number(hidden) }, () => ({ place, card: HIDDEN, box }))
      : nodes.map((node) => ({
          place,
          card: node.dataset.card ?? HIDDEN,
          box: node.getBoundingClientRect(),
          node,
        }));
    return /** @type {const} */ ([place, sightings]);
  });
  return new Map(places);
}

/**
 * Takes matching pairs out of both lists.
 * @param {Sighting[]} from @param {Sighting[]} to @param {(from: Sighting, to: Sighting) => boolean} matches
 */
function pairOff(from, to, matches) {
  return [...to].flatMap((end) => {
    const at = from.findIndex((start) => matches(start, end));
    if (at < 0) return [];
    to.splice(to.indexOf(end), 1);
    return [[from.splice(at, 1)[0], end]];
  });
}

/** @param {Map<string, Sighting[]>} before @param {Map<string, Sighting[]>} after */
function journeys(before, after) {
  const shared = [...after.keys()].filter((place) => before.has(place));
  const [left, came] = [before, after].map((places) =>
    shared.flatMap((place) => places.get(place) ?? []),
  );
  const stays = pairOff(left, came, (a, b) => a.place === b.place && a.card === b.card);
  const flights = [
    ...pairOff(left, came, (a, b) => a.card === b.card),
    ...pairOff(left, came, (a) => a.place === "stock"),
    ...pairOff(left, came, (a, b) => a.place !== b.place && [a.card, b.card].includes(HIDDEN)),
  ];
  return { stays, flights, covered: left.filter(({ place }) => place === "pile") };
}

/** @param {Map<string, Sighting[]>} after */
function deal(after) {
  const [stock] = after.get("stock") ?? [];
  const dealt = [...after.values()].flat().filter(({ place }) => place !== "stock");
  return { stays: [], flights: stock ? dealt.map((end) => [stock, end]) : [], covered: [] };
}

/**
 * Moves the cards under `root` from where they were, or with no `before` deals them.
 * @param {HTMLElement} root @param {Map<string, Sighting[]> | null} before
 * @returns {number} How many cards changed place.
 */
export function animate(root, before) {
  const { stays, flights, covered } = before ? journeys(before, survey(root)) : deal(survey(root));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return flights.length;
  for (const [start, end] of stays) slide(start, end);
  // The old top of the pile stays in sight until the new one lands.
  for (const top of flights.length ? covered : [])
    ghost(top.card, top.box, [], { duration: FLIGHT_MS });
  flights.forEach(([start, end], at) => {
    fly(start, end, at * Math.min(60, SPREAD_MS / flights.length));
  });
  return flights.length;
}

/** @param {Sighting} start @param {Sighting} end */
function slide({ box: from }, { box: to, node }) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(x, y) < 2) return;
  node?.animate(
    { transform: [`translate(${x}px, ${y}px)`, "none"] },
    { duration: SLIDE_MS, easing: EASING },
  );
}

/** @param {Sighting} start @param {Sighting} end @param {number} delay */
function fly(start, end, delay) {
  const box = start.box.width > end.box.width ? start.box : end.box;
  const at = (/** @type {DOMRect} */ { x, y, width }) => ({
    transform: `translate(${x - box.x}px, ${y - box.y}px) scale(${width / box.width})`,
  });
  const card = end.card === HIDDEN ? start.card : end.card;
  ghost(card, box, [at(start.box), at(end.box)], {
    duration: FLIGHT_MS,
    delay,
    easing: EASING,
    fill: "backwards",
  });
  end.node?.animate({ opacity: [0, 0] }, FLIGHT_MS + delay);
}

/** A copy of a card above the page, for one animation.
 * @param {string} card @param {DOMRect} box @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function ghost(card, box, frames, timing) {
  const node = drawCard(card, { "aria-hidden": "true" });
  node.classList.add("flying");
  node.style.cssText = `--card: ${box.width}px; left: ${box.x}px; top: ${box.y}px`;
  find("#flights").append(node);
  node.animate(frames, timing).onfinish = () => node.remove();
}
