// One player's part in a hand: what their picked cards could mean, and the moves that they choose.

import { cardsIn } from "../cards/cards.js";
import { call, reasonOf } from "../kit/api.js";
import { sentence } from "../kit/words.js";
import { movesAt, NEW_MELD, offers } from "./offers.js";
import { OwnHand } from "./own_hand.js";
import { askFinal, askToTake, askWhich } from "./questions.js";

/** @import { TablePage } from "./page.js" */

/** A step of a draft changes the table, though no move is made. @param {Scene} one @param {Scene} other */
export const isSameTable = (one, other) =>
  one.seq === other.seq && JSON.stringify(one.table) === JSON.stringify(other.table);

export class Seat {
  hand = new OwnHand();
  isArranging = false;
  /** What the server says that the picked cards could mean. @type {Action[]} */
  readings = [];
  /** @type {Action | undefined} */
  hinted;
  /** Settles once `readings` are those of the picked cards. @type {Promise<void>} */
  reading = Promise.resolve();
  /** A dialog about this position, which must not outlive it. @type {HTMLDialogElement | undefined} */
  question;
  #refusal = "";

  /** @param {TablePage} page @param {Dealt} scene */
  constructor(page, scene) {
    this.page = page;
    this.scene = scene;
    this.#hold();
  }

  /** @param {Dealt} scene */
  lay(scene) {
    const hasMoved = !isSameTable(scene, this.scene);
    this.scene = scene;
    if (!hasMoved) return;
    this.question?.close();
    this.#hold();
    this.#read();
  }

  #hold() {
    const { id, hand, seat } = this.scene;
    this.hand.hold(
      this.table.zones.find((zone) => zone.kind === "hand" && zone.seat === seat),
      `${id} ${hand}`,
    );
  }

  get table() {
    return this.scene.table;
  }

  get picksMany() {
    return (
      this.isArranging ||
      this.table.zones.some(({ kind }) => kind === "melds") ||
      this.table.forms.length > 0
    );
  }

  get sitsOut() {
    return this.scene.absent.includes(this.scene.seat);
  }

  get isDrafting() {
    return this.table.actions.some(({ move }) => move === "undo");
  }

  get offers() {
    return offers(this.table, this.readings, this.hand.picked.length, this.hinted);
  }

  /** @param {string} where */
  movesAt(where) {
    return movesAt(this.table, this.readings, this.hand.picked.length, where);
  }

  /** Changes the picks or the arrangement. @param {(hand: OwnHand) => unknown} change */
  handle(change) {
    change(this.hand);
    this.#read();
    this.page.remark("");
  }

  /** @param {boolean} isArranging */
  arrange(isArranging) {
    this.isArranging = isArranging;
    this.handle((hand) => isArranging || hand.pick([]));
  }

  /** Where one card is played at a time, touching it again plays it. @param {number} place */
  async touch(place) {
    const isAgain = this.hand.picked[0] === place;
    if (isAgain && !this.picksMany) {
      if (!(await this.#isStillSo(this.reading))) return;
      const discard = this.readings.find((action) => action.zone === "hand");
      if (discard) return this.choose([discard]);
    }
    this.handle((hand) => {
      if (!isAgain && !this.picksMany) hand.pick([]);
      hand.toggle(place);
    });
  }

  /** A tap that would take several cards from a spread shows them first, as a drag does.
   * @param {string} where */
  tapAt(where) {
    const [take] = this.movesAt(where).filter(({ zone }) => zone === "spread");
    const spread = this.table.zones.filter(({ kind }) => kind === "spread").flatMap(cardsIn);
    const cards = take ? spread.slice(take.place ?? 0) : [];
    if (cards.length < 2) return this.pointAt(where);
    this.question = askToTake({ ...take, layout: [{ cards }] }, () => this.choose([take]));
  }

  /** @param {string} where */
  async pointAt(where) {
    if (!(await this.#isStillSo(this.reading))) return;
    const moves = this.movesAt(where);
    if (moves.length) return this.choose(moves);
    if (where === NEW_MELD)
      return this.page.remark(this.#refusal || "Pick the cards for a meld, or drag them here.");
    const asked = this.#ask(this.hand.chosen, where.split(" ").map(Number));
    if (!(await this.#isStillSo(asked))) return;
    const { actions, refusal } = await asked;
    return refusal ? this.page.remark(refusal) : this.choose(actions);
  }

  /** Sends a move as an answer to the table as it is now. */
  mover() {
    const answer = { seq: this.scene.seq, draft: true, follows_draft: this.isDrafting };
    return (/** @type {string} */ text) => this.page.answer("move", { ...answer, text });
  }

  /** Makes a move, after asking if there are several or it ends the hand. @param {Action[]} actions */
  async choose(actions) {
    const send = this.mover();
    const make = (/** @type {Action} */ { move }) => this.page.attempt(() => send(move));
    const [first] = actions;
    if (first.final) {
      const ways = this.#waysToEnd(actions);
      if (await this.#isStillSo(ways)) this.question = askFinal(await ways, make);
    } else if (actions.length > 1) {
      this.question = askWhich(actions, make);
    } else {
      await make(first);
    }
  }

  /** With the layout that each would show, the player's own among them. @param {Action[]} actions */
  async #waysToEnd(actions) {
    const [first] = actions;
    if (actions.length > 1 || !first.cards.length || first === this.hinted) return actions;
    const ways = (await this.#ask(first.cards)).actions.filter((action) => action.final);
    return ways.length ? ways : actions;
  }

  hint() {
    const { id, seq } = this.scene;
    return this.page.attempt(async () => {
      /** @type {Promise<Hint>} */
      const asked = call(`tables/${id}/hint`, { seq });
      // A hint makes a draft final, and is for the table as that leaves it.
      if (this.isDrafting) await asked.then(() => this.page.catchUp());
      if (!(await this.#isStillSo(asked))) return;
      const { cards, action, text } = await asked;
      this.isArranging = false;
      this.hand.pick(cards);
      this.#read();
      this.hinted = action;
      this.page.remark(text, "hinted");
    });
  }

  /** Whether the table is as it was, once `work` is done. @param {Promise<unknown>} work */
  async #isStillSo(work) {
    const before = this.scene;
    await work;
    return isSameTable(before, this.scene);
  }

  /** @param {string[]} cards @param {number[]} [at] @returns {Promise<Readings>} */
  async #ask(cards, at) {
    const { id, seq } = this.scene;
    const groups = this.hand.isByHand ? this.hand.groups.map((group) => group.cards) : [];
    try {
      /** @type {Readings} */
      const { actions, refusal } = await call(`tables/${id}/readings`, { seq, cards, at, groups });
      return { actions, refusal: refusal && sentence(refusal) };
    } catch (error) {
      return { actions: [], refusal: reasonOf(error) };
    }
  }

  #read() {
    [this.readings, this.hinted, this.#refusal, this.reading] = [
      [],
      undefined,
      "",
      Promise.resolve(),
    ];
    const { actions, forms } = this.table;
    const usesCards =
      forms.length > 0 ||
      actions.some(({ zone, cards }) => cards.length && ["", "hand"].includes(zone));
    if (!this.hand.picked.length || !usesCards || this.isArranging) return;
    const reading = this.#ask(this.hand.chosen).then((found) => {
      if (reading !== this.reading) return;
      [this.readings, this.#refusal] = [found.actions, found.refusal];
      if (found.refusal && !this.hinted) this.page.remark(found.refusal);
      else this.page.redraw();
    });
    this.reading = reading;
  }
}
