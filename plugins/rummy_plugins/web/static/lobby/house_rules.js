// A game's options as questions, by subject. Those that decide nothing are out of the way.

import { tick, unfold } from "../kit/controls.js";
import { all, el, fill } from "../kit/dom.js";
import { Question } from "./question.js";

/** All that a question is drawn from. @param {Field} field */
const shapeOf = ({ name, subject, choices, says, limits }) => [
  name,
  subject,
  choices,
  says,
  limits,
];

export class HouseRules {
  node = el("div");
  #choices;
  #answer;
  #shape = "";
  /** @type {Map<string, Question>} */
  #questions = new Map();
  /** @type {Map<string, {fold: HTMLDetailsElement, tag: HTMLElement}>} */
  #subjects = new Map();
  #showsIdle = false;
  #idleSwitch = tick(
    "Show every rule",
    "Some decide nothing as things stand. They come back by themselves when they matter.",
    false,
    (isOn) => {
      this.#showsIdle = isOn;
      this.update();
    },
  );

  /**
   * @param {import("./choices.js").Choices} choices
   * @param {(name: string, value: Value | undefined, isTyping?: boolean) => unknown} answer
   */
  constructor(choices, answer) {
    this.#choices = choices;
    this.#answer = answer;
  }

  /** @param {{of: string, reason: string}} [refusal] Why the server took no notice of an answer. */
  update(refusal) {
    const { offer, rules } = this.#choices;
    const shape = JSON.stringify(offer.options.map(shapeOf));
    if (shape !== this.#shape) this.#draw();
    this.#shape = shape;
    for (const field of offer.options) {
      const problem = refusal?.of === `rule ${field.name}` ? refusal.reason : "";
      this.#updateQuestion(field, rules[field.name], problem || field.problem);
    }
    for (const { fold, tag } of this.#subjects.values()) {
      const changed = all(".changed:not([hidden])", fold).length;
      const isFaulty = all(".faulty", fold).length > 0;
      fold.hidden = !all(".question:not([hidden])", fold).length;
      tag.hidden = !changed && !isFaulty;
      tag.className = `tag ${isFaulty ? "failed" : "mine"}`;
      tag.textContent = isFaulty ? "Look again" : `${changed} changed`;
    }
    this.#idleSwitch.hidden = !offer.options.some((field) => field.is_idle);
  }

  /** Goes to the first answer that cannot stand, and says whether there is one. */
  pointAtProblem() {
    const [faulty] = all(".faulty", this.node);
    if (!faulty) return false;
    unfold(faulty);
    faulty.focus({ preventScroll: true });
    faulty.scrollIntoView({ block: "center" });
    return true;
  }

  /** @param {Field} field @param {Value | undefined} given @param {string} problem */
  #updateQuestion(field, given, problem) {
    const span = this.#choices.spanOf(field.name);
    const isUnused = this.#choices.offer.unused.includes(field.name);
    const notes = [
      span ? `This answer is for ${span.replace("-", " to ")} players only.` : "",
      isUnused ? "Your answer is not used." : "",
      field.note,
    ].filter(Boolean);
    const isShown = !field.is_idle || this.#showsIdle || Boolean(problem);
    this.#questions.get(field.name)?.update(field, given, { isShown, notes, problem });
  }

  /** The game's own choices, and then a fold for each subject. Those that were open stay so. */
  #draw() {
    const fields = this.#choices.offer.options;
    const before = this.#subjects;
    [this.#questions, this.#subjects] = [new Map(), new Map()];
    const drawn = [...new Set(fields.map(({ subject }) => subject))].map((subject) => {
      const nodes = fields.filter((field) => field.subject === subject).map((it) => this.#ask(it));
      if (!subject) return nodes;
      const [open, tag] = [before.get(subject)?.fold.open, el("span")];
      const fold = el("details.subject", { open }, el("summary", {}, subject, " ", tag), nodes);
      this.#subjects.set(subject, { fold, tag });
      return fold;
    });
    fill(this.node, drawn, this.#idleSwitch);
  }

  /** @param {Field} field */
  #ask(field) {
    const question = new Question(field, (value, isTyping) =>
      this.#answer(field.name, value, isTyping),
    );
    this.#questions.set(field.name, question);
    return question.node;
  }
}
