// Who sits at a table of real cards, and what kind of sheet they keep.

import { call } from "../kit/api.js";
import { labelled, tick } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { keep, recall } from "../kit/storage.js";

const LAST_NAMES = "pad-names";

export class PadPlayers {
  /** @type {string[]} */
  #names = recall(LAST_NAMES) ?? [];
  #day = "";
  #isRunning = false;

  /** @param {import("../lobby/choices.js").Choices} choices */
  draw({ players, offer }) {
    const day = el("input", { type: "date", value: this.#day, "data-spot": "day" });
    day.onchange = () => {
      this.#day = day.value;
    };
    const run = (/** @type {boolean} */ isOn) => {
      this.#isRunning = isOn;
    };
    const partners = offer.partners.length > 0 ? " Partners do not sit side by side." : "";
    return [
      el("p.quiet", {}, `Name the players clockwise. The last deals first.${partners}`),
      Array.from({ length: players }, (_, at) => this.#drawName(at, offer.partners)),
      labelled("Day, if not today", day),
      tick("A running score", "with no target and no end", this.#isRunning, run),
    ];
  }

  /** @param {number} at @param {number[]} partners Those of the first player. */
  #drawName(at, partners) {
    const input = el("input", {
      value: this.#names[at] ?? "",
      required: true,
      maxlength: 40,
      autocomplete: "off",
      "data-spot": `name ${at}`,
    });
    input.oninput = () => {
      this.#names[at] = input.value;
    };
    return labelled(`Player ${at + 1}${partners.includes(at + 1) ? ", with 1" : ""}`, input);
  }

  /** @param {import("../lobby/choices.js").Choices} choices */
  async start(choices) {
    const { others, ...table } = choices.setup;
    const players = this.#names.slice(0, others.length + 1);
    const sheet = { players, day: this.#day || null, running: this.#isRunning };
    /** @type {{id: string}} */
    const { id } = await call("pads", { ...table, ...sheet });
    keep(LAST_NAMES, players);
    location.hash = `#/pad/${id}`;
  }
}
