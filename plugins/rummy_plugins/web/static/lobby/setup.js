// The page for a new game: how it is played, who plays, and then its variants and house rules.

import { drawPrimer } from "../cards/cards.js";
import { fetchOffer, openTable, Refusal, reasonOf } from "../kit/api.js";
import { bar, form, labelled, pills, select, tick } from "../kit/controls.js";
import { dialog } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { capital, titled } from "../kit/words.js";
import { accountForm } from "./account.js";
import { Choices } from "./choices.js";
import { bySubject, optionField } from "./house_rules.js";

/** @type {Page} */
export async function showSetup(page, _signal, game = "", company = "") {
  const choices = new Choices(await fetchOffer(game, []));
  if (company === "friend") choices.others[0] = null;
  const primer = el(
    "section.panel",
    {},
    el("h2", {}, "How to play"),
    drawPrimer(choices.offer.primer),
  );
  const setup = el("section.panel", {}, el("h2", {}, "New game"), new SetupForm(choices).node);
  fill(page, bar(titled(choices.offer.game)), el("div.setup", {}, setup, primer));
}

class SetupForm {
  #choices;
  #seats = el("div");
  #variants = el("div");
  #summary = el("summary");
  #options = el("div");
  /** @type {Set<string>} */
  #openSubjects = new Set();
  #cautions = el("p.remark", { role: "status" });
  // A refusal stands beside the choice that it is about.
  #refusal = { of: "", reason: "" };

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
    this.node = form(
      () => this.#start(),
      this.#seats,
      el("details", { hidden: !choices.offer.variants.length }, this.#summary, this.#variants),
      el(
        "details",
        { hidden: !choices.offer.options.length },
        el("summary", {}, "House rules"),
        this.#options,
      ),
      el("div.onward", {}, this.#cautions, el("button.primary.wide", {}, "Start the game")),
    );
    this.#draw();
  }

  async #start() {
    const start = () => openTable("tables", this.#choices.setup);
    try {
      await start();
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 401)) throw error;
      dialog("Friends need to know who you are", (close) =>
        accountForm(() => start().then(close), true),
      );
    }
  }

  /** @param {string} about @param {Promise<void>} change */
  async #follow(about, change) {
    this.#refusal = { of: about, reason: await change.then(() => "", reasonOf) };
    this.#draw();
    this.node.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} about */
  #drawRefusal(about) {
    const { of, reason } = this.#refusal;
    return of === about && reason && el("p.problem.refusal", { role: "alert" }, reason);
  }

  #draw() {
    const { offer, variants, rules } = this.#choices;
    this.#drawSeats();
    this.#summary.textContent = ["Variants", variants.join(", ")].filter(Boolean).join(": ");
    fill(
      this.#variants,
      offer.variants.map((variant) => this.#variantSwitch(variant)),
    );
    const drawField = (/** @type {Field} */ field) =>
      optionField(field, rules[field.name] ?? field.value, (value) => {
        rules[field.name] = value;
        this.#drawSeats();
      });
    fill(this.#options, bySubject(offer.options, drawField, this.#openSubjects));
  }

  #drawSeats() {
    const choices = this.#choices;
    const { offer, counts, players, others, rules } = choices;
    const setTarget = (/** @type {number} */ target) => {
      rules.target = target;
      this.#draw();
    };
    this.#cautions.textContent = choices.cautions.join(" ");
    fill(
      this.#seats,
      counts.length > 1 &&
        pills("Players", counts, players, (count) =>
          this.#follow("players", choices.setPlayers(count)),
        ),
      this.#drawRefusal("players"),
      others.map((name, at) => this.#seatPicker(name, at)),
      offer.targets.length > 0 &&
        pills("Play to", offer.targets, rules.target ?? offer.targets[0], setTarget),
    );
  }

  /** @param {string | null} name @param {number} at */
  #seatPicker(name, at) {
    const { offer, others } = this.#choices;
    /** @type {[string | null, string][]} */
    const players = offer.bots.map(({ value }) => [value, capital(value)]);
    const pick = (/** @type {string | null} */ chosen) => {
      others[at] = chosen;
      this.#drawSeats();
    };
    const label =
      others.length === 1
        ? "Opponent"
        : `Seat ${at + 2}${offer.partners.includes(at + 2) ? ", your partner" : ""}`;
    const says =
      offer.bots.find(({ value }) => value === name)?.says ?? "You get a link to send them.";
    return [
      labelled(
        label,
        select([...players, [null, "A friend"]], name, pick, { "data-spot": `seat ${at}` }),
      ),
      others.length === 1 && el("p.aside", {}, says),
    ];
  }

  /** @param {Choice} variant */
  #variantSwitch({ value, says }) {
    const { variants } = this.#choices;
    const others = variants.filter((each) => each !== value);
    const change = (/** @type {boolean} */ isOn) =>
      this.#follow(value, this.#choices.change(isOn ? [...others, value] : others));
    return [tick(titled(value), says, variants.includes(value), change), this.#drawRefusal(value)];
  }
}
