// Steps through a game's hands, with the coach's verdict on each decision.

import { drawLines, spoken } from "../cards/cards.js";
import { animate, survey } from "../cards/motion.js";
import { select } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el, fill, onKeys, say } from "../kit/dom.js";
import { drawFelt } from "./common.js";

export class Stepper {
  /** @type {Grade[]} */
  grades = [];
  /** @type {Frame[]} */
  #frames = [];
  #hand = 0;
  #at = 0;
  // Seat 0 sees every card.
  #seat = 0;
  #node;
  #signal;
  #game;

  /** @param {HTMLElement} node @param {AbortSignal} signal @param {Replayed} game */
  constructor(node, signal, game) {
    this.#node = node;
    this.#signal = signal;
    this.#game = game;
    onKeys(signal, ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) this.#go(step);
      return Boolean(step);
    });
  }

  /** @param {number} hand @param {number} move */
  async load(hand, move, seat = this.#seat) {
    this.#frames = await this.#game.frames(hand, seat);
    [this.#hand, this.#at, this.#seat] = [hand, Math.min(move, this.#frames.length - 1), seat];
    this.draw();
  }

  /** @param {number} step */
  #go(step) {
    const { hands } = this.#game;
    const next = hands[hands.indexOf(this.#hand) + step];
    if (this.#frames[this.#at + step]) {
      const before = survey(this.#node);
      this.#at += step;
      this.draw();
      animate(this.#node, before);
    } else if (next) {
      explained(this.load(next, step < 0 ? Number.POSITIVE_INFINITY : 0));
    }
  }

  #drawControls() {
    const { hands, players, hasViews } = this.#game;
    /** @type {[number, string][]} */
    const numbers = hands.map((number) => [number, `Hand ${number}`]);
    /** @type {[number, string][]} */
    const views = [null, ...players].map((name, at) => [at, at ? `As ${name}` : "All cards"]);
    const named = (/** @type {string} */ label) => ({ "aria-label": label, "data-spot": label });
    const step = (/** @type {string} */ label, /** @type {number} */ by) =>
      el("button.primary", { onclick: () => this.#go(by), "data-spot": label }, label);
    const look = (/** @type {number} */ seat) => explained(this.load(this.#hand, this.#at, seat));
    return el(
      "div.stepper",
      {},
      step("Back", -1),
      step("Next", 1),
      select(numbers, this.#hand, (number) => explained(this.load(number, 0)), named("Hand")),
      hasViews && select(views, this.#seat, look, named("View")),
    );
  }

  draw() {
    if (this.#signal.aborted) return;
    const [hand, shown] = [this.#hand, this.#frames.slice(0, this.#at + 1)];
    const { move, table, lines } = this.#frames[this.#at];
    const grade = this.grades.find(
      ({ decision }) =>
        decision.hand === hand && decision.move === move && [0, decision.seat].includes(this.#seat),
    );
    const steps = el(
      "section.panel.steps",
      {},
      this.#drawControls(),
      el("p.prompt", {}, lines[0]),
      el(`p.${grade?.decision.mistake ? "remark" : "quiet"}`, {}, grade?.verdict),
      grade && this.#game.tools?.(grade),
    );
    const story = el(
      "section.panel",
      {},
      el("h2", {}, `Hand ${hand}, move ${move}`),
      drawLines(shown.flatMap((each) => each.lines)),
    );
    fill(this.#node, el("div.study.replay", {}, drawFelt(table, this.#game.players), steps, story));
    say(spoken(`${lines[0] ?? ""} ${grade?.verdict ?? ""}`));
    this.#game.onMove?.(hand, move);
  }
}
