// What a host has chosen for a new game. The server says what is on offer, from the plugins.

import { fetchOffer } from "../kit/api.js";
import { listed, titled } from "../kit/words.js";

/** @param {Form} offer */
export const usualBot = ({ bots }) =>
  (bots.find(({ value }) => value === "normal") ?? bots[0])?.value ?? null;

export class Choices {
  /** @type {string[]} */
  variants = [];
  /** A bot's name for each other seat, or null for a friend. @type {(string | null)[]} */
  others = [];
  /** As typed, so that an empty field stays empty. One that no longer applies is kept, and not sent.
   * @type {Record<string, Value>} */
  rules = {};
  #asked = 0;

  /** @param {Form} offer */
  constructor(offer) {
    this.offer = offer;
    this.#seat(offer.seats[0]);
  }

  get players() {
    return this.others.length + 1;
  }

  get #usualCounts() {
    return this.offer.games.find(({ value }) => value === this.offer.game)?.seats ?? [];
  }

  /** Every number of players, with those that need a variant. */
  get counts() {
    return [
      ...new Set([...this.#usualCounts, ...this.offer.variants.flatMap(({ seats }) => seats)]),
    ].sort((a, b) => a - b);
  }

  get setup() {
    const rules = Object.entries(this.rules).filter(([name]) => this.#option(name));
    return {
      game: this.offer.game,
      variants: this.variants,
      rules: Object.fromEntries(rules),
      others: this.others,
    };
  }

  /** Drops any variant that cannot seat so many, and adds one if the game needs it. @param {number} count */
  setPlayers(count) {
    const kept = this.offer.variants.filter(
      ({ value, seats }) =>
        this.variants.includes(value) && (!seats.length || seats.includes(count)),
    );
    const isSeated = this.#usualCounts.includes(count) || kept.some(({ seats }) => seats.length);
    const added = isSeated
      ? []
      : this.offer.variants.filter(({ seats }) => seats.includes(count)).slice(0, 1);
    return this.change(
      [...kept, ...added].map(({ value }) => value),
      count,
    );
  }

  /** If the server refuses, nothing has changed. @param {string[]} variants */
  async change(variants, count = this.players) {
    const turn = ++this.#asked;
    const offer = await fetchOffer(this.offer.game, variants, count);
    if (turn !== this.#asked) return;
    [this.offer, this.variants] = [offer, variants];
    this.#seat(offer.seats.includes(count) ? count : offer.seats[0]);
  }

  /** Sentences about choices that work against each other. */
  get cautions() {
    const unused = Object.keys(this.rules).filter((name) => !this.#option(name));
    const overridden = this.offer.variants
      .filter(({ value }) => this.variants.includes(value))
      .flatMap(({ value, sets }) =>
        Object.entries(sets).flatMap(([name, given]) => {
          const now = this.rules[name] ?? this.#option(name)?.value ?? given;
          return now === given || now === ""
            ? []
            : [`${titled(value)} is overridden: ${name} is ${now}, not ${given}.`];
        }),
      );
    return [
      ...overridden,
      ...(unused.length ? [`Your ${listed(unused)} will not be used with these variants.`] : []),
    ];
  }

  /** @param {string} name */
  #option(name) {
    return this.offer.options.find((option) => option.name === name);
  }

  /** @param {number} count */
  #seat(count) {
    const isOffered = (/** @type {string | null} */ name) =>
      name === null || this.offer.bots.some(({ value }) => value === name);
    this.others = Array.from({ length: count - 1 }, (_, at) =>
      isOffered(this.others[at]) ? this.others[at] : usualBot(this.offer),
    );
  }
}
