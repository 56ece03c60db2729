// Cards, which the server names as in "Td", "Jk" for a joker and "??" for one face down.

import { all, el } from "../kit/dom.js";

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

/** A group's name, what it is, and any more that is said of it. @param {Group} group */
export const wordsFor = ({ name, label, note }) =>
  [name && `Meld ${name}`, label, note && spoken(note)].filter(Boolean).join(", ");

/**
 * With the marks that the group gives its cards.
 * @param {Group} group @param {HTMLElement[]} cards @param {Attributes} attributes
 */
export function drawGroup(
  group,
  cards = group.cards.map((card) => drawCard(card)),
  attributes = {},
) {
  const { label, standing = "", stands_for = [] } = group;
  const words = wordsFor(group) || null;
  const [tag, kind] = attributes.onclick
    ? ["button", { type: "button" }]
    : ["span", { role: "group", "aria-label": words }];
  cards.forEach((card, place) => {
    if (stands_for[place]) markAsWild(card, stands_for[place]);
    if (group.new?.includes(place)) addMark(card, "fresh", "new");
  });
  const [under, top] = group.cards.slice(-2);
  const isSquared = standing === "finished" && under[0] === top[0];
  return el(
    `${tag}.group.${standing}.${isSquared ? "squared" : ""}.${group.move_form ? "movable" : ""}`,
    { ...kind, title: words, ...attributes },
    el("span.fan", {}, cards),
    label !== undefined && drawCaption(group),
  );
}

/** Why a group is no meld takes too much room here, and is said above the buttons. @param {Group} group */
function drawCaption({ name, owner, label, note, standing }) {
  const number = name && el("span.number", { "data-by": owner }, name);
  const said = [label, standing !== "broken" && note].filter(Boolean).join(" ");
  return el("span.caption", { "aria-hidden": "true" }, number, " ", el("span.words", {}, said));
}

/** @param {HTMLElement} card @param {string} mark @param {string} words For a screen reader. */
function addMark(card, mark, words) {
  card.classList.add(mark);
  card.setAttribute("aria-label", `${card.getAttribute("aria-label")}, ${words}`);
}

/** @param {HTMLElement} card @param {string} [rank] The one that it stands for. */
function markAsWild(card, rank) {
  addMark(card, "wild", rank ? `as ${WORDS[rank] ?? rank}` : "wild");
  card.append(el("span.wildness", { "aria-hidden": "true", "data-as": rank ?? "W" }));
}

/**
 * Marks each of a hand's wild cards under `root`. A joker needs no mark.
 * @template {HTMLElement} T @param {T} root @param {string[]} wild
 */
export function withWildCards(root, wild) {
  for (const card of all("[data-card]:not(.wild, .joker)", root))
    if (wild.includes(card.dataset.card ?? "")) markAsWild(card);
  return root;
}

/** @param {Group[]} groups */
export const drawLayout = (groups) =>
  el(
    "span.groups",
    {},
    groups.map((group) => drawGroup({ ...group, name: "" })),
  );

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

/** A rule, with its examples as cards. @param {string} step */
export function drawStep(step) {
  const example = /((?:\b[2-9TAJQK][cdhs] ){2,}[2-9TAJQK][cdhs]\b)/;
  return step.split(example).map((part, at) => (at % 2 ? drawFan(part.split(" ")) : part));
}

/** The steps of a game's primer. @param {string[]} steps */
export function drawPrimer(steps) {
  return el(
    "ol.primer",
    {},
    steps.map((step) => el("li", {}, drawStep(step))),
  );
}
