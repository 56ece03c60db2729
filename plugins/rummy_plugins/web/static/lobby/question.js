// One option as a question. Its answers are the sentences that the option declares.

import { button } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { sentence, titled } from "../kit/words.js";

const [MANY_ANSWERS, SHORT_ANSWER] = [6, 20];

/** It is drawn once and then updated, so that what is being typed stays as it is. */
export class Question {
  #field;
  #answer;
  /** @type {HTMLInputElement[]} */
  #radios;
  /** The place for a typed answer, and the radio that stands for it beside other answers. */
  #input;
  #ownRadio;
  #reading = el("p.quiet");
  #note = el("p.quiet");
  #problem = el("p.problem", { role: "alert" });
  #reset;

  /** @param {Field} field @param {(value: Value | undefined, isTyping?: boolean) => unknown} answer */
  constructor(field, answer) {
    const { name, choices, says, example } = field;
    this.#field = field;
    this.#answer = answer;
    this.#radios = choices.map(({ value }) =>
      this.#radio(() => answer(value === this.#field.usual ? undefined : value)),
    );
    this.#input = says || example ? this.#newInput() : null;
    this.#ownRadio = this.#input && choices.length ? this.#radio(() => this.#startTyping()) : null;
    this.#ownRadio?.setAttribute("aria-label", "An answer of your own");
    this.#reset = button(
      ["Reset", el("span.unseen", {}, ` ${titled(name)}`)],
      () => {
        this.node.focus({ preventScroll: true });
        answer(undefined);
      },
      "reset",
    );
    const picks = choices.map(({ says: words }, at) =>
      el(`label.answer.${words.length > SHORT_ANSWER ? "" : "short"}`, {}, this.#radios[at], words),
    );
    const [before, after = ""] = (says || "Something else: {}").split("{}");
    const blank = el("span", {}, before, this.#input, this.#input?.type === "number" && after);
    this.node = el(
      "fieldset.question",
      { tabindex: -1 },
      el("legend", {}, titled(name)),
      el(
        `div.answer-list.${choices.length > MANY_ANSWERS ? "many" : ""}`,
        {},
        picks,
        this.#input && el("div.answer", {}, this.#ownRadio, blank),
      ),
      this.#reading,
      this.#note,
      this.#problem,
      this.#reset,
    );
    if (after.length > 1 && this.#input?.type === "text") blank.append(after);
  }

  /**
   * @param {Field} field @param {Value | undefined} given The host's answer, if there is one.
   * @param {{isShown: boolean, notes: string[], problem: string}} state
   */
  update(field, given, { isShown, notes, problem }) {
    this.#field = field;
    const isTyping = this.#input === document.activeElement;
    if (!isTyping) this.#show(given ?? field.value);
    const isTyped = this.#ownRadio?.checked ?? true;
    if (this.#input) {
      this.#input.required = isTyped && (isShown || isTyping);
      this.#input.ariaInvalid = String(Boolean(problem) && isTyped);
    }
    const isInForce = !problem && !field.note;
    const reading = [isInForce && field.sentence, `Write it as in “${field.example}”.`];
    this.#reading.textContent =
      field.example && isTyped && !problem ? reading.filter(Boolean).join(" ") : "";
    this.#note.textContent = notes.join(" ");
    // A screen reader says an alert again whenever its text is set.
    const said = problem && sentence(problem);
    if (this.#problem.textContent !== said) this.#problem.textContent = said;
    this.#reset.hidden = given === undefined;
    this.node.hidden = !isShown && !this.node.contains(document.activeElement);
    this.node.classList.toggle("changed", given !== undefined);
    this.node.classList.toggle("faulty", Boolean(problem));
  }

  /** @param {Value} value */
  #show(value) {
    const at = this.#field.choices.findIndex((choice) => String(choice.value) === String(value));
    const radio = this.#radios[at] ?? this.#ownRadio;
    if (radio) radio.checked = true;
    if (this.#input) this.#input.value = at < 0 ? String(value) : "";
  }

  /** @param {() => unknown} onchange */
  #radio(onchange) {
    return el("input", { type: "radio", name: `rule ${this.#field.name}`, onchange });
  }

  #newInput() {
    const { name, limits, example } = this.#field;
    const input = el("input", {
      "aria-label": titled(name),
      ...(limits
        ? { type: "number", min: limits[0], max: limits[1] }
        : { type: "text", placeholder: example, autocapitalize: "off", spellcheck: "false" }),
    });
    input.oninput = () => {
      if (this.#ownRadio) this.#ownRadio.checked = true;
      const number = limits && input.value ? Number(input.value) : Number.NaN;
      this.#answer(Number.isSafeInteger(number) ? number : input.value, true);
    };
    return input;
  }

  /** The answer starts from something that can be played, where that is known. */
  #startTyping() {
    const { example, usual, limits } = this.#field;
    const start = limits ? usual || Math.max(1, limits[0]) : example;
    if (!this.#input) return;
    this.#input.value = String(start);
    this.#answer(start);
  }
}
