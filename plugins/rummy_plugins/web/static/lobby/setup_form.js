// The form for a game: who plays, and then its variants and house rules.

import { openLesson, openTable, Refusal, reasonOf } from "../kit/api.js";
import { button, form, labelled, pills, select, tick } from "../kit/controls.js";
import { dialog, explained } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { capital, spanOf, titled } from "../kit/words.js";
import { accountForm } from "./account.js";
import { HouseRules } from "./house_rules.js";
import { askName } from "./own_games.js";

const TYPING_PAUSE_MS = 300;
// For a move between friends: a few for a live game, and days for one played by turns.
const MINUTES = [2, 5, 15, 1440, 3 * 1440, 7 * 1440, 30 * 1440];

export class SetupForm {
  #choices;
  #onChange;
  #file;
  #pad;
  #seats = el("div");
  #variants = el("div");
  #summary = el("summary");
  #houseRules;
  #cautions = el("p.remark", { role: "status" });
  #keeper = button("Keep as my game", () => explained(this.#keep()));
  #typing = 0;
  #minutes = 3 * 1440;
  // A refusal stands beside the choice that it is about.
  #refusal = { of: "", reason: "" };

  /**
   * @param {import("./choices.js").Choices} choices @param {() => unknown} onChange
   * @param {Purpose} purpose With a file, the form edits it. With a pad, it starts a score sheet.
   */
  constructor(choices, onChange, { file, pad }) {
    this.#choices = choices;
    this.#onChange = onChange;
    this.#file = file;
    this.#pad = pad;
    this.#houseRules = new HouseRules(choices, (name, value, isTyping) =>
      this.#answer(name, value, isTyping),
    );
    const ways = file
      ? el("button.primary", {}, "Save")
      : [this.#keeper, el("button.primary", {}, pad ? "Start the sheet" : "Start the game")];
    this.node = form(
      () => (file ? this.#keep() : this.#start()),
      this.#seats,
      el("details", { hidden: !choices.offer.variants.length }, this.#summary, this.#variants),
      el(
        "details",
        { hidden: !choices.offer.options.length, open: Boolean(file) },
        el("summary", {}, "House rules"),
        this.#houseRules.node,
      ),
      el("div.onward", {}, this.#cautions, el("div.ways", {}, ways)),
    );
    this.#draw();
  }

  /** Whether the answers stand, once the server has heard the last of them. */
  async #isSettled() {
    clearTimeout(this.#typing);
    await this.#choices.refresh();
    this.#refusal = { of: "", reason: "" };
    this.#draw();
    return !this.#houseRules.pointAtProblem();
  }

  async #keep() {
    if (this.node.reportValidity() && (await this.#isSettled())) askName(this.#choices, this.#file);
  }

  async #start() {
    if (!(await this.#isSettled())) return;
    if (this.#pad) return this.#pad.start(this.#choices);
    const time = this.#hasFriends && { move_minutes: this.#minutes };
    const start = () => openTable("tables", { ...this.#choices.setup, ...time });
    try {
      await start();
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 401)) throw error;
      dialog("Friends need to know who you are", (close) =>
        accountForm(() => start().then(close), true),
      );
    }
  }

  async #startLesson() {
    if (await this.#isSettled()) await openLesson("tables", this.#choices.setup);
  }

  get #hasFriends() {
    return this.#choices.others.includes(null);
  }

  /** Friends have a time for each move. Against bots, the first hand can be a lesson. */
  #drawCompany() {
    if (!this.#hasFriends)
      return button("Teach me this game", () => explained(this.#startLesson()), "wide");
    /** @type {[number, string][]} */
    const times = MINUTES.map((minutes) => [minutes, spanOf(minutes)]);
    const choose = (/** @type {number} */ minutes) => {
      this.#minutes = minutes;
    };
    return labelled("Time for a move", select(times, this.#minutes, choose));
  }

  /** @param {string} name @param {Value | undefined} value */
  #answer(name, value, isTyping = false) {
    this.#choices.answer(name, value);
    clearTimeout(this.#typing);
    const follow = () => this.#follow(`rule ${name}`, this.#choices.refresh());
    if (isTyping) this.#typing = setTimeout(follow, TYPING_PAUSE_MS);
    else follow();
  }

  /** @param {string} about @param {Promise<void>} change */
  async #follow(about, change) {
    this.#refusal = { of: about, reason: await change.then(() => "", reasonOf) };
    // Rules come and go above the one being answered, which must stay under the finger.
    const held = document.activeElement;
    const top = held?.getBoundingClientRect().top ?? 0;
    this.#draw();
    if (held?.isConnected) scrollBy(0, held.getBoundingClientRect().top - top);
    const fault = held?.closest(".faulty")?.querySelector(".problem");
    (fault ?? this.node.querySelector(".refusal"))?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} about */
  #drawRefusal(about) {
    const { of, reason } = this.#refusal;
    return of === about && reason && el("p.problem.refusal", { role: "alert" }, reason);
  }

  #draw() {
    const { offer, variants, cautions, isChanged } = this.#choices;
    this.#drawSeats();
    this.#summary.textContent = ["Variants", variants.join(", ")].filter(Boolean).join(": ");
    fill(
      this.#variants,
      offer.variants.map((variant) => this.#variantSwitch(variant)),
    );
    this.#houseRules.update(this.#refusal);
    this.#cautions.textContent = cautions.join(" ");
    this.#keeper.hidden = !isChanged;
    this.#onChange();
  }

  #drawSeats() {
    const choices = this.#choices;
    const { offer, counts, players, others } = choices;
    const target = offer.options.find(({ name }) => name === "target");
    const setTarget = (/** @type {number} */ points) =>
      this.#answer("target", points === target?.usual ? undefined : points);
    fill(
      this.#seats,
      counts.length > 1 &&
        pills(this.#file ? "Show it for" : "Players", counts, players, (count) =>
          this.#follow("players", choices.setPlayers(count)),
        ),
      this.#drawRefusal("players"),
      this.#pad?.draw(choices) ??
        (!this.#file && others.map((name, at) => this.#seatPicker(name, at))),
      offer.targets.length > 0 && pills("Play to", offer.targets, target?.value, setTarget),
      !this.#pad && !this.#file && this.#drawCompany(),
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
