// A player's own cards as they handle them: how they lie, and which are picked.

import { byRank, cardsIn } from "../cards/cards.js";
import { keep, recall } from "../kit/storage.js";

const ORDERS = ["melds", "suit", "rank"];
const BY_HAND = "my groups";
const MOST_KEPT = 20;

/** Places in the hand, with null around each group. @typedef {(number | null)[]} Row */
/** @typedef {{deal: string, groups: string[][], isSetAside?: boolean}} Kept */

/** @returns {Kept[]} */
const keptHands = () => recall("hands") ?? [];

/** The groups less any cards that have gone, and with any new ones in a last group.
 * @param {string[][]} groups @param {string[]} held */
function asHeld(groups, held) {
  const unplaced = [...held];
  const claim = (/** @type {string} */ card) =>
    unplaced.includes(card) ? unplaced.splice(unplaced.indexOf(card), 1) : [];
  const kept = [...groups.map((group) => group.flatMap(claim)), unplaced];
  return { kept: kept.filter((group) => group.length), hasGrown: unplaced.length > 0 };
}

export class OwnHand {
  order = ORDERS.find((each) => each === recall("order")) ?? ORDERS[0];
  /** @type {Zone | undefined} */
  zone;
  /** @type {Group[]} */
  groups = [];
  /** Places in `cards`. @type {number[]} */
  picked = [];
  isByHand = false;
  /** What the engine last said of the player's own groups. @type {Zone | undefined} */
  judged;
  #deal = "";

  /** @param {Zone | undefined} zone @param {string} deal Names the table and its hand. */
  hold(zone, deal) {
    if (deal === this.#deal && JSON.stringify(zone) === JSON.stringify(this.zone)) return;
    [this.zone, this.#deal] = [zone, deal];
    this.#lay();
  }

  get cards() {
    return cardsIn(this);
  }

  get chosen() {
    return this.picked.map((place) => this.cards[place]);
  }

  /** The places of the cards that have just come. */
  get fresh() {
    const { gained = [], fresh } = this.zone ?? {};
    return this.#placesOf(gained.length ? gained : fresh ? [fresh] : []);
  }

  /** The groups as they are drawn. The player's own have no caption until they are judged. */
  get shown() {
    if (!this.isByHand) return this.groups;
    const known = new Map(this.judged?.groups.map((group) => [String(group.cards), group]));
    return this.groups.map(({ cards }) => known.get(String(cards)) ?? { cards, label: "" });
  }

  get note() {
    return (this.isByHand ? this.judged : this.zone)?.note ?? "";
  }

  /** Why a group of the player's own is no meld: the one with a picked card, or else the first. */
  get fault() {
    const byCard = this.isByHand ? this.shown.flatMap((group) => group.cards.map(() => group)) : [];
    const groups = this.picked.length ? this.picked.map((place) => byCard[place]) : byCard;
    return groups.find((group) => group?.standing === "broken")?.note ?? "";
  }

  /** After the last order come the player's own groups, if they made any. */
  get nextOrder() {
    if (this.isByHand) return ORDERS[0];
    return ORDERS[ORDERS.indexOf(this.order) + 1] ?? (this.#kept ? BY_HAND : ORDERS[0]);
  }

  get #kept() {
    return keptHands().find(({ deal }) => deal === this.#deal);
  }

  /** @param {string[]} cards */
  pick(cards) {
    this.picked = this.#placesOf(cards);
  }

  /** @param {number} place */
  toggle(place) {
    const others = this.picked.filter((each) => each !== place);
    this.picked = others.length < this.picked.length ? others : [...others, place];
  }

  sortAnew() {
    const order = this.nextOrder;
    this.order = order === BY_HAND ? ORDERS[0] : order;
    keep("order", this.order);
    if (this.#kept) this.#keep(this.#kept.groups, order !== BY_HAND);
    this.#lay();
  }

  /** Moves the picked cards one place. The gap between two groups counts as one. @param {number} by */
  shift(by) {
    const at = this.#row().indexOf(Math.min(...this.picked));
    if (at >= 0) this.#insert(at + by, this.#inOrder());
  }

  /** Makes the picked cards a group of their own, at the left. */
  group() {
    const sorted = this.picked.toSorted((a, b) => byRank(this.cards[a], this.cards[b]));
    if (sorted.length) this.#insert(0, sorted);
    this.picked = [];
  }

  /** Puts the picked cards next to another. @param {{place: number, isAfter: boolean, isApart: boolean}} beside */
  putBeside({ place, isAfter, isApart }) {
    const at = this.#unpicked().indexOf(place) + Number(isAfter);
    this.#insert(at, isApart ? [null, ...this.#inOrder(), null] : this.#inOrder());
    this.picked = [];
  }

  #inOrder() {
    return this.picked.toSorted((a, b) => a - b);
  }

  /** @returns {Row} */
  #row() {
    let next = 0;
    return [null, ...this.groups.flatMap(({ cards }) => [...cards.map(() => next++), null])];
  }

  #unpicked() {
    return this.#row().filter((place) => place === null || !this.picked.includes(place));
  }

  /** @param {number} at @param {Row} moved */
  #insert(at, moved) {
    const { cards, picked } = this;
    const row = this.#unpicked().toSpliced(at, 0, ...moved);
    /** @type {string[][]} */
    const groups = [[]];
    for (const place of row) {
      if (place === null) groups.push([]);
      else groups.at(-1)?.push(cards[place]);
    }
    this.#keep(groups.filter((group) => group.length));
    this.#lay();
    const places = row.filter((place) => place !== null);
    this.picked = picked.map((place) => places.indexOf(place));
  }

  /** @param {string[][]} groups @param {boolean} isSetAside While the hand is sorted. */
  #keep(groups, isSetAside = false) {
    const others = keptHands().filter(({ deal }) => deal !== this.#deal);
    keep("hands", [{ deal: this.#deal, groups, isSetAside }, ...others].slice(0, MOST_KEPT));
  }

  #lay() {
    const byHand = this.#kept?.isSetAside ? undefined : this.#kept?.groups;
    const groups = byHand ? this.#asArranged(byHand) : this.#sorted();
    [this.groups, this.isByHand, this.picked] = [
      groups.filter(({ cards }) => cards.length),
      Boolean(byHand),
      [],
    ];
  }

  /** @param {string[][]} byHand */
  #asArranged(byHand) {
    const given = this.zone?.groups ?? [];
    const { kept, hasGrown } = asHeld(byHand, cardsIn({ groups: given }));
    // Cards that have only gone keep their places, since an undo may bring them back.
    if (hasGrown) this.#keep(kept);
    return kept.map((cards) => ({ cards }));
  }

  #sorted() {
    const given = this.zone?.groups ?? [];
    const cards = cardsIn({ groups: given }).sort(byRank);
    if (this.order === "suit")
      return [..."kcdsh"].map((suit) => ({ cards: cards.filter((card) => card[1] === suit) }));
    return this.order === "rank" ? [{ cards }] : given;
  }

  /** Of two copies of a card, the later is taken first. @param {string[]} wanted */
  #placesOf(wanted) {
    /** @type {(string | null)[]} */
    const left = this.cards;
    return wanted.flatMap((card) => {
      const place = left.lastIndexOf(card);
      left[place] = null;
      return place < 0 ? [] : [place];
    });
  }
}
