// Draws a table's zones. It knows their kinds, and no game.

import { el } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import {
  cardsIn,
  drawCard,
  drawGroup,
  drawLayout,
  HIDDEN,
  nameOf,
  withWildCards,
  wordsFor,
} from "./cards.js";

const MOST_BACKS = 14;

/**
 * Gives the attributes that make a heap, a card of a spread or a meld a button, if it is one.
 * @typedef {(zone: Zone, place: number, name: string) => Attributes | undefined} Pointer
 */

/** The name by which a card's travels are followed. @param {Pick<Zone, "kind" | "seat">} zone */
export const placeOf = ({ kind, seat }) => `${kind} ${seat ?? ""}`.trim();

/** @param {Zone} zone */
export const isFaceDown = (zone) => cardsIn(zone).every((card) => card === HIDDEN);

/** @param {Zone} zone @param {Child} content @param {Attributes} attributes */
export function drawZone(zone, content, note = zone.note, attributes = {}) {
  const title = el("h2", {}, el("bdi", {}, zone.label), " ", note && el("span.note", {}, note));
  return el(
    `section.zone.${zone.kind}`,
    { "data-place": placeOf(zone), ...attributes },
    title,
    content,
  );
}

/** @param {number} count */
export function drawBacks(count) {
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, () => drawCard(HIDDEN));
  return el("span.backs", { "aria-hidden": "true" }, backs);
}

/** @param {Zone} zone */
export function drawHand(zone) {
  if (!isFaceDown(zone)) return drawZone(zone, drawLayout(zone.groups));
  const count = cardsIn(zone).length;
  return drawZone(zone, drawBacks(count), count ? counted(count, "card") : "no cards", {
    "data-hidden": count,
  });
}

/** @param {Zone} zone @param {Pointer} [pointer] */
export function drawPile(zone, pointer) {
  const cards = cardsIn(zone);
  if (zone.kind === "spread") {
    const fanned = cards.map((card, at) => drawCard(card, pointer?.(zone, at, nameOf(card))));
    for (const at of zone.groups[0]?.new ?? []) fanned[at].classList.add("fresh");
    return drawZone(
      zone,
      el("span.fan", {}, fanned, drawCard(undefined, pointer?.(zone, cards.length, "The pile"))),
    );
  }
  const top = cards.at(-1);
  const name = top && top !== HIDDEN ? `${zone.label}, ${nameOf(top)}` : zone.label;
  const heap = el(
    `span.heap.${cards.length > 1 ? "deep" : ""}`,
    {},
    drawCard(top, pointer?.(zone, 0, name)),
  );
  if (zone.kind !== "stock") return drawZone(zone, heap);
  return drawZone(zone, heap, counted(cards.length, "card"), { "data-hidden": cards.length });
}

/** @param {Zone} zone @param {(string | null)[]} players @param {Pointer} [pointer] */
export function drawMelds(zone, players, pointer) {
  const melds = zone.groups.map((meld, at) => {
    // A side's own melds are known by their ranks, and need no number.
    const group = zone.seat === null ? meld : { ...meld, name: "" };
    const { cards, by = [] } = group;
    const isShared = new Set(by).size > 1;
    const names = cards.map(
      (card, place) => nameOf(card) + (isShared ? ` from ${players[by[place] - 1]}` : ""),
    );
    const drawn = cards.map((card, place) =>
      drawCard(card, {
        "aria-label": names[place],
        "data-by": isShared && by[place],
        title: isShared && names[place],
      }),
    );
    const standing = group.stands_for?.map((rank, place) => rank && `${names[place]} as ${rank}`);
    const said = names.map((name, place) => standing?.[place] || name).join(", ");
    const news = group.new?.length ? ", changed" : "";
    return drawGroup(group, drawn, pointer?.(zone, at, `${wordsFor(group)}${news}: ${said}`));
  });
  return drawZone(zone, el("div.groups", {}, melds));
}

/** Cards that lie face up and out of play. @param {Group} group */
export const drawAside = ({ label, cards }) =>
  el("section.zone.set-aside", {}, el("h2", {}, label), drawLayout([{ cards }]));

/** @param {Zone[]} zones @param {Zone["kind"][]} kinds */
export const ofKind = (zones, ...kinds) => zones.filter((zone) => kinds.includes(zone.kind));

/** A position to look at, and not to play in. @param {Table} table @param {(string | null)[]} players */
export function drawPosition({ zones, aside, wild }, players) {
  const position = el(
    "div.position",
    {},
    el("div.hands", {}, ofKind(zones, "hand").map(drawHand)),
    el(
      "div.middle",
      {},
      ofKind(zones, "stock", "pile", "spread").map((zone) => drawPile(zone)),
      aside.map(drawAside),
    ),
    el(
      "div.laid",
      {},
      ofKind(zones, "melds").map((zone) => drawMelds(zone, players)),
    ),
  );
  return withWildCards(position, wild);
}
