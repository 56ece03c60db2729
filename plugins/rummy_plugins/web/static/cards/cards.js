// Cards, which the server names as in "Td", "Jk" for a joker and "??" for one face down.

import { el } from "../kit/dom.js";

export const HIDDEN = "??";
export const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
export const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };
// Without this, phones draw a suit as a coloured emoji.
export const AS_TEXT = "\ufe0e";

/** @type {Record<string, string>} */
const WORDS = {
  "♣": "clubs",
  "♦": "diamonds",
  "♥": "hearts",
  "♠": "spades",
  A: "ace",
  J: "jack",
  Q: "queen",
  K: "king",
};
/** @type {Record<string, string>} */
const COURTS = { J: "♞", Q: "♛", K: "♚" };

/** @param {string} card */
const rankOf = (card) => card[0].replace("T", "10");

/** Text with each card in it spelt out, for a screen reader. @param {string} text */
export const spoken = (text) =>
  text.replace(
    /(10|[2-9AJQK])([♣♦♥♠])/g,
    (_, rank, suit) => `${WORDS[rank] ?? rank} of ${WORDS[suit]}`,
  );

/** @param {string} card */
export function nameOf(card) {
  if (card === HIDDEN) return "face-down card";
  return card === "Jk" ? "Joker" : spoken(rankOf(card) + SYMBOLS[card[1]]);
}

/** @param {{groups: Group[]}} zone */
export const cardsIn = (zone) => zone.groups.flatMap((group) => group.cards);

/** @param {string} card */
const rankOrder = (card) => (card === "Jk" ? -1 : RANKS.indexOf(card[0]));

/** @param {string} a @param {string} b */
export const byRank = (a, b) => rankOrder(a) - rankOrder(b) || a.localeCompare(b);

/**
 * Without a card it is an empty place. With an `onclick`, it is a button.
 * @param {string | undefined} card @param {Attributes} attributes
 */
export function drawCard(card, attributes = {}) {
  const [tag, kind] = attributes.onclick
    ? ["button", { type: "button" }]
    : ["span", { role: "img" }];
  const named = {
    ...kind,
    "aria-label": card ? nameOf(card) : "no card",
    "data-card": card,
    ...attributes,
  };
  if (!card || card === HIDDEN) return el(`${tag}.card.${card ? "back" : "gap"}`, named);
  const isJoker = card === "Jk";
  const [rank, suit] = isJoker ? ["Jk", "★"] : [rankOf(card), SYMBOLS[card[1]] + AS_TEXT];
  return el(
    `${tag}.card.${isJoker ? "joker" : `suit-${card[1]}`}`,
    named,
    el("span.corner", { "aria-hidden": "true", "data-rank": rank, "data-suit": suit }),
    el("span.pip", { "aria-hidden": "true", "data-suit": COURTS[rank] ?? suit }),
  );
}

/** @param {string[]} cards */
export const drawFan = (cards) =>
  el(
    "span.fan",
    {},
    cards.map((card) => drawCard(card)),
  );

/** @param {HTMLElement[]} cards @param {Attributes} attributes */
export function drawGroup(cards, label = "", attributes = {}) {
  const [tag, kind] = attributes.onclick
    ? ["button", { type: "button" }]
    : ["span", { role: "group", "aria-label": label || null }];
  const caption = label && el("span.caption", { "aria-hidden": "true" }, label);
  return el(
    `${tag}.group`,
    { ...kind, title: label || null, ...attributes },
    el("span.fan", {}, cards),
    caption,
  );
}

/** @param {Group[]} groups */
export function drawLayout(groups) {
  return el(
    "span.groups",
    {},
    groups.map(({ cards, label }) =>
      drawGroup(
        cards.map((card) => drawCard(card)),
        label,
      ),
    ),
  );
}

/** Text that shows its cards as symbols, and says them in words. @param {string} text */
export function told(text) {
  const heard = spoken(text);
  return heard === text
    ? text
    : [el("span", { "aria-hidden": "true" }, text), el("span.unseen", {}, heard)];
}

/** Lines of the game's story. @param {string[]} lines */
export const drawLines = (lines) =>
  el(
    "ol.lines",
    {},
    lines.map((line) => el("li", {}, told(line))),
  );

/** The steps of a game's primer, with its examples as cards. @param {string[]} steps */
export function drawPrimer(steps) {
  const example = /((?:\b[2-9TAJQK][cdhs] ){2,}[2-9TAJQK][cdhs]\b)/;
  const drawStep = (/** @type {string} */ step) =>
    step.split(example).map((part, at) => (at % 2 ? drawFan(part.split(" ")) : part));
  return el(
    "ol.primer",
    {},
    steps.map((step) => el("li", {}, drawStep(step))),
  );
}
