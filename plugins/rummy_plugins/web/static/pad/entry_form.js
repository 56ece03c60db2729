// Asks for one hand's result, and words the answers as they would be typed on the pad.

import { button, form, labelled, select, tick } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { keep, recall } from "../kit/storage.js";

const COUNTING = "pad-counts-the-table";

/** @param {Question} question */
const takesAnAmount = ({ kind }) => ["count", "points", "cards"].includes(kind);

export class EntryForm {
  #prompt;
  #fields = el("div");
  /** By seat and then by word. A score has no word. @type {Record<number, Record<string, string>>} */
  #answers = {};
  /** Such as "p2 out", or "dead". */
  #ending = "";

  /**
   * @param {PadPrompt} prompt @param {string} deed The button's words.
   * @param {(entry: string) => Promise<unknown>} send @param {number[]} points Any to start from.
   */
  constructor(prompt, deed, send, points = []) {
    this.#prompt = prompt;
    for (const { seats, dealt_in } of prompt.sides)
      this.#answers[seats[0]] = { "": dealt_in ? String(points[seats[0] - 1] ?? "") : "" };
    const count = (/** @type {boolean} */ isOn) => {
      keep(COUNTING, isOn);
      this.#draw();
    };
    this.node = form(
      () => send(this.#entry()),
      prompt.questions.some(takesAnAmount) &&
        tick("Count the table", "and let the pad add it up", this.#isCounting, count),
      this.#fields,
      this.#drawEndings(),
      el("button.primary.wide", {}, deed),
    );
    this.#draw();
  }

  get #isCounting() {
    return recall(COUNTING) === true && this.#prompt.questions.some(takesAnAmount);
  }

  get #sides() {
    return this.#prompt.sides.filter((side) => side.dealt_in || side.may_rejoin);
  }

  /** The ticks first, so that no number is taken for one of the cards that are left. */
  get #asked() {
    const { questions, score_label } = this.#prompt;
    /** @type {Question} */
    const score = { word: "", label: score_label, kind: "points" };
    const amounts = this.#isCounting ? questions.filter(takesAnAmount) : [score];
    return { ticks: questions.filter(({ kind }) => kind === "tick"), amounts };
  }

  #entry() {
    const { ticks, amounts } = this.#asked;
    const parts = this.#sides.map(({ seats: [seat] }) => {
      const answers = this.#answers[seat];
      const words = ["rejoin", ...ticks.map(({ word }) => word)].filter((word) => answers[word]);
      const given = amounts.filter(({ word }) => answers[word]?.trim());
      const said = [...words, ...given.map(({ word }) => `${word} ${answers[word]}`)];
      return said.length ? `p${seat} ${said.join(" ")}` : "";
    });
    return [this.#ending, ...parts].filter(Boolean).join("; ");
  }

  #drawEndings() {
    const { questions } = this.#prompt;
    const wins = questions.filter(({ kind }) => kind === "win");
    /** @type {[string, string][]} */
    const endings = [["", "Not said"]];
    for (const { word, label } of wins)
      for (const { seats, name } of this.#sides)
        endings.push([`p${seats[0]} ${word}`, `${name}: ${label.toLowerCase()}`]);
    for (const { word, label, kind } of questions)
      if (kind === "ending") endings.push([word, label]);
    const choose = (/** @type {string} */ ending) => {
      this.#ending = ending;
    };
    return labelled("How it ended", select(endings, "", choose));
  }

  #draw() {
    fill(
      this.#fields,
      this.#sides.map((side) => this.#drawSide(side)),
    );
  }

  /** @param {PadSide} side */
  #drawSide({ seats: [seat], name, may_rejoin }) {
    const { ticks, amounts } = this.#asked;
    const rejoin = may_rejoin ? [{ word: "rejoin", label: "Rejoins" }] : [];
    const answers = this.#answers[seat];
    const boxes = [...rejoin, ...ticks].map(({ word, label }) =>
      tick(label, "", Boolean(answers[word]), (isOn) => {
        answers[word] = isOn ? "yes" : "";
      }),
    );
    return el(
      "fieldset.scorer",
      {},
      el("legend", {}, el("bdi", {}, name)),
      el(
        "div.amounts",
        {},
        amounts.map((question) => drawAmount(question, answers)),
      ),
      boxes.length > 0 && el("div.row", {}, boxes),
    );
  }
}

/** @param {Question} question @param {Record<string, string>} answers */
function drawAmount({ word, label, kind }, answers) {
  const input = el("input", {
    value: answers[word] ?? "",
    inputmode: kind === "cards" ? "text" : "numeric",
    placeholder: kind === "cards" && "K Q 7, or 27",
    autocomplete: "off",
    autocapitalize: "characters",
    maxlength: 120,
  });
  input.oninput = () => {
    answers[word] = input.value;
  };
  // A phone's keypad for numbers has no minus sign.
  function negate() {
    input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`;
    answers[word] = input.value;
    input.focus();
  }
  const field = el("label.amount", {}, el("span", {}, label), input);
  return word ? field : [field, button("±", negate, "sign", { "aria-label": "Plus or minus" })];
}
