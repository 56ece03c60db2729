// One player's part in a hand: what their picked cards could mean, and the moves that they choose.

import { call, reasonOf } from "../kit/api.js";
import { sentence } from "../kit/words.js";
import { ButtonRow } from "./button_row.js";
import { isTaught, tell } from "./guide.js";
import { OwnHand } from "./own_hand.js";
import { asNumbers, leavesTheHand, movesAt, NEW_MELD } from "./places.js";
import { showFirst } from "./questions.js";

/** @import { TablePage } from "./page.js" */

/** A step of a draft changes the table, though no move is made. @param {Scene} one @param {Scene} other */
export const isSameTable = (one, other) =>
  one.seq === other.seq && JSON.stringify(one.table) === JSON.stringify(other.table);

export class Seat {
  hand = new OwnHand();
  row = new ButtonRow();
  isArranging = false;
  // While cards of the hand are dragged.
  isCarrying = false;
  /** @type {Button[]} */
  buttons = [];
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
    this.#read();
  }

  /** @param {Dealt} scene */
  lay(scene) {
    const hasMoved = !isSameTable(scene, this.scene);
    this.scene = scene;
    if (!hasMoved) return;
    this.question?.close();
    this.row.follow(scene.buttons);
    this.#hold();
    this.#read();
  }

  #hold() {
    const { id, hand, seat } = this.scene;
    this.hand.hold(
      this.table.zones.find((zone) => zone.kind === "hand" && zone.seat === seat),
      `${id} ${hand}`,
    );
    this.#judge();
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

  /** @param {string} where */
  movesAt(where) {
    const moves = movesAt(this.table, this.readings, this.hand.picked.length, where);
    return this.isCarrying ? moves.filter(leavesTheHand) : moves;
  }

  /** Changes the picks or the arrangement. @param {(hand: OwnHand) => unknown} change */
  handle(change) {
    const { groups } = this.hand;
    change(this.hand);
    if (groups !== this.hand.groups) this.#judge();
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

  /** @param {string} where */
  async pointAt(where) {
    if (!(await this.#isStillSo(this.reading))) return;
    const moves = this.movesAt(where);
    const crowded = this.buttons.find((it) => it.left_out && it.actions[0].move === moves[0]?.move);
    if (moves.length) return crowded ? this.press(crowded) : this.choose(moves);
    if (where === NEW_MELD)
      return this.page.remark(this.#refusal || "Pick the cards for a meld, or drag them here.");
    return this.#playOrExplain(this.#ask(this.hand.chosen, { at: asNumbers(where) }));
  }

  /** Carries a card of a meld to another place. @param {string} card @param {string} from @param {string} to */
  shift(card, from, to) {
    const at = to === NEW_MELD ? undefined : asNumbers(to);
    return this.#playOrExplain(this.#ask([card], { at, source: asNumbers(from) }));
  }

  /** @param {Promise<Readings>} asked */
  async #playOrExplain(asked) {
    if (!(await this.#isStillSo(asked))) return;
    const { actions, refusal } = await asked;
    const meant = this.isCarrying ? actions.filter(leavesTheHand) : actions;
    if (meant.length) return this.choose(meant);
    return this.page.remark(refusal || "You have not drawn yet. To draw or take, tap it.");
  }

  /** Sends a move as an answer to the table as it is now. */
  mover() {
    const answer = {
      seq: this.scene.seq,
      draft: !isTaught(this.scene),
      follows_draft: this.table.is_draft,
    };
    return (/** @type {string} */ text) => this.page.answer("move", { ...answer, text });
  }

  /** @param {Button} button */
  press({ actions, asks, left_out }) {
    return this.choose(actions, asks, left_out);
  }

  /** Makes a move, after showing it if it needs a look or there are several. @param {Action[]} actions */
  async choose(actions, asks = false, leftOut = 0) {
    const send = this.mover();
    const make = (/** @type {Action} */ { move }) => this.page.attempt(() => send(move));
    const [first, ...others] = actions;
    if (!(asks || others.length || first.final || first.cost)) return make(first);
    const ways = this.#waysToEnd(actions);
    if (await this.#isStillSo(ways))
      this.question = showFirst(this.table, await ways, make, leftOut);
  }

  /** With the layout that each would show, the player's own among them. @param {Action[]} actions */
  async #waysToEnd(actions) {
    const [first] = actions;
    const showsTheHand = first.final && !first.zone && !first.layout.length && first.cards.length;
    if (actions.length > 1 || !showsTheHand) return actions;
    const isMeant = (/** @type {Action} */ way) =>
      this.hinted ? way.move === first.move : way.final && !way.zone;
    const ways = (await this.#ask(first.cards)).actions.filter(isMeant);
    return ways.length ? ways : actions;
  }

  hint() {
    const { id, seq } = this.scene;
    return this.page.attempt(async () => {
      /** @type {Promise<Hint>} */
      const asked = call(`tables/${id}/hint`, { seq, teach: isTaught(this.scene) });
      // A hint makes a draft final, and is for the table as that leaves it.
      if (this.table.is_draft) await asked.then(() => this.page.catchUp());
      if (!(await this.#isStillSo(asked.then(({ lesson }) => tell(this.scene, lesson))))) return;
      const { cards, action, text, buttons } = await asked;
      this.isArranging = false;
      this.hand.pick(cards);
      this.#read();
      [this.hinted, this.buttons] = [action, buttons];
      this.page.remark(text, "hinted");
    });
  }

  /** Whether the table is as it was, once `work` is done. @param {Promise<unknown>} work */
  async #isStillSo(work) {
    const before = this.scene;
    await work;
    return isSameTable(before, this.scene);
  }

  /** @param {string[]} cards @param {{at?: number[], source?: number[]}} places @returns {Promise<Readings>} */
  async #ask(cards, places = {}) {
    const [{ id, seq }, groups] = [this.scene, this.#ownGroups];
    try {
      /** @type {Readings} */
      const found = await call(`tables/${id}/readings`, { seq, cards, groups, ...places });
      return { ...found, refusal: found.refusal && sentence(found.refusal) };
    } catch (error) {
      return { actions: [], refusal: reasonOf(error), buttons: [] };
    }
  }

  get #ownGroups() {
    return this.hand.isByHand ? this.hand.groups.map((group) => group.cards) : [];
  }

  /** If that fails the groups go without captions, and the next change asks again. */
  async #judge() {
    const { groups, isByHand } = this.hand;
    if (!isByHand || this.scene.stage !== "play") return;
    /** @type {Zone | undefined} */
    const judged = await call(`tables/${this.scene.id}/groups`, { groups: this.#ownGroups }).catch(
      () => undefined,
    );
    if (groups !== this.hand.groups) return;
    this.hand.judged = judged;
    this.page.redraw();
  }

  #read() {
    [this.readings, this.hinted, this.#refusal] = [[], undefined, ""];
    [this.buttons, this.reading] = [this.scene.buttons, Promise.resolve()];
    const { actions, forms } = this.table;
    const usesCards =
      forms.length > 0 ||
      actions.some(({ zone, cards }) => cards.length && ["", "hand"].includes(zone));
    if (!this.hand.picked.length || !usesCards || this.isArranging) return;
    // Until the answer comes, no button may play other cards than those picked.
    this.buttons = this.buttons.map((button) => ({ ...button, actions: [] }));
    const reading = this.#ask(this.hand.chosen).then((found) => {
      if (reading !== this.reading) return;
      [this.readings, this.#refusal] = [found.actions, found.refusal];
      if (!this.hinted) this.buttons = found.buttons;
      if (found.refusal && !this.hinted) this.page.remark(found.refusal);
      else this.page.redraw();
    });
    this.reading = reading;
  }
}
