// What a host has chosen for a new game. The server says what is on offer, and what follows.

import { call } from "../kit/api.js";
import { listed, titled } from "../kit/words.js";

/** @param {Form} offer */
export const usualBot = ({ bots }) =>
  (bots.find(({ value }) => value === "normal") ?? bots[0])?.value ?? null;

/** Whether a span such as "2" or "5-8" has a number. @param {string} span @param {number} count */
function covers(span, count) {
  const [first, last = first] = span.split("-").map(Number);
  return first <= count && count <= last;
}

export class Choices {
  /** @type {Form} */
  offer = /** @type {never} */ (null);
  /** @type {string[]} */
  variants = [];
  /** A bot's name for each other seat, or null for a friend. @type {(string | null)[]} */
  others = [];
  /** As typed, and in the order given. One that decides nothing is kept, and not used.
   * @type {Answers} */
  #rules = {};
  /** What a file that is being edited says for some numbers of players only.
   * @type {Record<string, Answers>} */
  #rulesFor = {};
  /** What was last asked for, which the server may yet refuse. */
  #wanted = { variants: this.variants, count: 0 };
  #asked = 0;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  /** @param {Source} source @param {Editable} [file] */
  static async open(source, file) {
    const choices = new Choices(source);
    choices.#rules = { ...file?.rules };
    choices.#rulesFor = structuredClone(file?.rules_for ?? {});
    await choices.change(file?.variants ?? [], file?.seats[0] ?? 0);
    // Only now is the usual number of players known, and so which of these hold.
    if (Object.keys(choices.#rulesFor).length) await choices.refresh();
    return choices;
  }

  get players() {
    return this.others.length + 1;
  }

  /** Every number of players, with those that need a variant. */
  get counts() {
    const { usual_seats, variants } = this.offer;
    return [...new Set([...usual_seats, ...variants.flatMap(({ seats }) => seats)])].sort(
      (a, b) => a - b,
    );
  }

  /** The answers that hold at this table. */
  get rules() {
    return this.#rulesAt(this.players);
  }

  get isChanged() {
    return this.variants.length > 0 || Object.keys(this.#used(this.#rules)).length > 0;
  }

  /** What starts a table. */
  get setup() {
    const { source, variants, others } = this;
    return { ...source, variants, rules: this.#used(this.#rules), others };
  }

  /** What is kept as a game. */
  get draft() {
    const { source, variants, players } = this;
    const spans = Object.entries(this.#rulesFor);
    const rules = this.#used(this.#rules);
    const kept = spans.map(([span, answers]) => [
      span,
      covers(span, players) ? this.#used(answers) : answers,
    ]);
    return { ...source, variants, players, rules, rules_for: Object.fromEntries(kept) };
  }

  /** The numbers of players to which an option's answer is limited, if it is. @param {string} name */
  spanOf(name) {
    return Object.keys(this.#rulesFor).findLast(
      (span) => covers(span, this.players) && name in this.#rulesFor[span],
    );
  }

  /** With no value, the option is as the game has it. @param {string} name @param {Value} [value] */
  answer(name, value) {
    const span = this.spanOf(name);
    const answers = span ? this.#rulesFor[span] : this.#rules;
    delete answers[name];
    if (value !== undefined) answers[name] = value;
  }

  /** Drops any variant that cannot seat so many, and adds one if the game needs it. @param {number} count */
  setPlayers(count) {
    const kept = this.offer.variants.filter(
      ({ value, seats }) =>
        this.variants.includes(value) && (!seats.length || seats.includes(count)),
    );
    const isSeated =
      this.offer.usual_seats.includes(count) || kept.some(({ seats }) => seats.length);
    const added = isSeated
      ? []
      : this.offer.variants.filter(({ seats }) => seats.includes(count)).slice(0, 1);
    return this.change(
      [...kept, ...added].map(({ value }) => value),
      count,
    );
  }

  /** Learns what follows from the answers so far. */
  refresh() {
    return this.change(this.#wanted.variants, this.#wanted.count);
  }

  /** If the server refuses, nothing has changed. @param {string[]} variants */
  async change(variants, count = this.players) {
    const turn = ++this.#asked;
    this.#wanted = { variants, count };
    try {
      const draft = { ...this.source, variants, rules: this.#rulesAt(count), players: count };
      /** @type {Form} */
      const offer = await call("form", draft);
      if (turn !== this.#asked) return;
      [this.offer, this.variants] = [offer, variants];
      this.#seat(offer.seats.includes(count) ? count : offer.seats[0]);
    } finally {
      if (turn === this.#asked) this.#wanted = { variants: this.variants, count: this.players };
    }
  }

  /** Sentences about choices that work against each other. */
  get cautions() {
    const { variants, options, unused } = this.offer;
    const overridden = variants
      .filter(({ value }) => this.variants.includes(value))
      .flatMap(({ value, sets }) =>
        Object.entries(sets).flatMap(([name, given]) => {
          const now = this.#option(name)?.value ?? given;
          return now === given
            ? []
            : [`${titled(value)} is overridden: ${name} is ${now}, not ${given}.`];
        }),
      );
    const faulty = options.filter(({ problem }) => problem).map(({ name }) => titled(name));
    return [
      ...overridden,
      ...(unused.length
        ? [`Set aside, as deciding nothing now: ${listed(unused.map(titled))}.`]
        : []),
      ...(faulty.length ? [`Look again at ${listed(faulty)}.`] : []),
    ];
  }

  /** @param {number} count @returns {Answers} */
  #rulesAt(count) {
    const spans = Object.keys(this.#rulesFor).filter((span) => covers(span, count));
    return Object.assign({}, this.#rules, ...spans.map((span) => this.#rulesFor[span]));
  }

  /** @param {Answers} answers */
  #used(answers) {
    const used = Object.entries(answers).filter(([name]) => !this.offer.unused.includes(name));
    return Object.fromEntries(used);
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
