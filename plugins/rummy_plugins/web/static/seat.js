// The table as one player sits at it: the moves on offer, by touch, mouse or key.

import { call } from "./api.js";
import { cardsIn, nameOf, spoken, written } from "./cards.js";
import { button, confirm, dialog, el, form, labelled, spot } from "./dom.js";
import { Holding } from "./holding.js";
import { drawZones } from "./zones.js";

// A move that uses the picked cards gets a key, if the game gave it none.
function withKey(action) {
  return { ...action, key: action.key || (action.zone === "hand" ? "x" : action.final ? "k" : "l") };
}

export class Seat {
  #holding = new Holding();
  #scene;
  #own;
  #page;
  // A dialog about this position, which must not outlive it.
  #question;

  // `page` has the table's `node`, and can `redraw`, `remark` and `answer` the scene.
  constructor(page) {
    this.#page = page;
  }

  lay(scene) {
    if (scene.seq !== this.#scene?.seq) this.#question?.close();
    this.#scene = scene;
    this.#own = scene.table.zones.find((zone) => zone.kind === "hand" && zone.seat === scene.seat);
    this.#holding.hold(this.#own);
  }

  get #actions() {
    return this.#scene.table.actions;
  }

  get #picksMany() {
    return this.#scene.table.forms.length > 0;
  }

  drawFelt() {
    const { table, awaited } = this.#scene;
    const offer = (action, name, place) =>
      action && {
        onclick: (event) => event.detail > 1 || this.#choose(action),
        "aria-label": `${name}: ${spoken(action.label)}`,
        "data-spot": place,
      };
    const inZone = (kind) => this.#actions.filter((action) => action.zone === kind);
    const orPicked = (action) => action && (this.#filledForms().find((each) => each.key === action.key) ?? action);
    return drawZones(table.zones.filter((zone) => zone !== this.#own), awaited, {
      heap: (zone) => offer(orPicked(inZone(zone.kind)[0]), zone.label, zone.kind),
      spread: (card, at) =>
        offer(inZone("spread").find((action) => action.cards[0] === card), nameOf(card), `spread ${at}`),
      meld: (group, name) =>
        group.form && this.#picksMany && this.#holding.picked.length
          ? { onclick: () => this.#make(this.#filled(group.form)), "aria-label": `Lay off on ${name}` }
          : undefined,
    });
  }

  drawHand() {
    const { seat, awaited } = this.#scene;
    return this.#holding.draw((place) => this.#touch(place), awaited.includes(seat));
  }

  drawMoves() {
    return this.#offered().map((action) =>
      button(action.label, () => this.#choose(action), action.final ? "final" : "primary", {
        "aria-label": spoken(action.label),
        "aria-keyshortcuts": action.key || null,
        "data-key": action.key || null,
      }),
    );
  }

  drawTools() {
    const disabled = !this.#actions.length;
    return [
      this.#scene.hints && button("Hint", () => this.#hint(), "", { disabled, "data-key": "h" }),
      button("All moves", () => this.#list(), "", { disabled, "data-key": "a" }),
      button(`By ${this.#holding.order}`, () => this.#sort(), "", {
        "aria-label": `Sorted by ${this.#holding.order}`,
        "data-spot": "sort",
        "data-key": "s",
      }),
    ];
  }

  // With cards picked: what uses them. Otherwise the game's own choice for each key.
  #offered() {
    const holding = this.#holding;
    const fitting = this.#actions.filter((action) => action.zone !== "spread" && holding.isChosen(action.cards));
    const filled = this.#filledForms();
    const chosen = filled.length ? filled : fitting.filter((action) => action.zone !== "pile").map(withKey);
    const isReplaced = (action) => chosen.some((each) => each.key === action.key || (each.final && action.final));
    const keyed = this.#actions.filter((action) => action.key && !isReplaced(action));
    // A discard comes first, so that the usual move is always in the same place.
    return [...chosen, ...keyed].sort((a, b) => (b.zone === "hand") - (a.zone === "hand"));
  }

  #filledForms() {
    const cards = this.#holding.chosen.map(written);
    const fillIn = (each) => ({ ...each, move: this.#filled(each.move), label: [each.label, ...cards].join(" ") });
    return cards.length > 1 ? this.#scene.table.forms.map(fillIn) : [];
  }

  #filled(blank) {
    return blank.replace("{}", this.#holding.chosen.join(" "));
  }

  #touch(place) {
    const holding = this.#holding;
    const plain = this.#actions.find((action) => action.zone === "hand" && holding.isChosen(action.cards));
    if (!this.#picksMany && plain && holding.picked[0] === place) return this.#choose(plain);
    if (!this.#picksMany && holding.picked[0] !== place) holding.picked = [];
    holding.toggle(place);
    this.#page.redraw();
  }

  #choose(action) {
    const { seq } = this.#scene;
    const make = () => this.#make(action.move, seq);
    if (action.final) this.#question = confirm(`${action.label}?`, "This ends the hand.", "Yes", make);
    else make();
  }

  #make(text, seq = this.#scene.seq) {
    this.#page.attempt(() => this.#page.answer("move", { seq, text }));
  }

  #sort() {
    this.#holding.sortAnew();
    this.#page.redraw();
  }

  #hint() {
    this.#page.attempt(async () => {
      const hint = await call(`tables/${this.#scene.id}/hint`, { seq: this.#scene.seq });
      const meant = this.#actions.find((action) => `${hint.move} `.startsWith(`${action.move} `));
      this.#holding.pick(meant && ["hand", ""].includes(meant.zone) ? meant.cards : []);
      spot(this.#page.node, `card ${this.#holding.picked[0]}`)?.focus();
      return hint.text;
    });
  }

  #list() {
    const { id, seq } = this.#scene;
    const typed = el("input", { required: true, autocomplete: "off", autocapitalize: "none" });
    const help = el("pre");
    call(`tables/${id}/rules`).then(({ moves }) => (help.textContent = moves), () => {});
    this.#question = dialog("Moves on offer", (close) => {
      const entry = (action) =>
        button(action.label, () => (close(), this.#choose(action)), "", { "aria-label": spoken(action.label) });
      const submit = () => this.#page.answer("move", { seq, text: typed.value }).then(close);
      return [
        el("div.row", {}, this.#actions.map(entry)),
        el(
          "details",
          {},
          el("summary", {}, "Type a move"),
          help,
          el("p.quiet", {}, `Your cards: ${this.#own ? cardsIn(this.#own).join(" ") : "none"}`),
          form(submit, labelled("Move", typed), el("button", {}, "Play it")),
        ),
        button("Back", close),
      ];
    });
  }

  // Whether the key did anything.
  press({ key, repeat }) {
    const { node } = this.#page;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) {
      const cards = [...node.querySelectorAll(".own .card")];
      const focused = cards.indexOf(document.activeElement);
      const from = focused < 0 ? (this.#holding.picked[0] ?? -1) : focused;
      const to = from < 0 ? cards.length - 1 : (from + step + cards.length) % cards.length;
      if (!this.#picksMany && this.#actions.some((action) => action.zone === "hand")) {
        this.#holding.picked = [to];
        this.#page.redraw();
      }
      spot(node, `card ${to}`)?.focus();
    } else if (key === "Enter") {
      return repeat;
    } else if (key === "Escape") {
      this.#holding.picked = [];
      this.#page.redraw();
    } else {
      const keyed = node.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
      if (!repeat) keyed?.click();
      return Boolean(keyed);
    }
    return true;
  }
}
