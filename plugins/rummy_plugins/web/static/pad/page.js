// A score sheet, for whoever keeps it and for those who watch.

import { call, Refusal } from "../kit/api.js";
import { banner, bar, button, link, select } from "../kit/controls.js";
import { confirm, dialog, explained } from "../kit/dialogs.js";
import { el, fill, say } from "../kit/dom.js";
import { drawShared } from "../kit/sharing.js";
import { drawWholeSheet } from "../kit/sheet.js";
import { titled } from "../kit/words.js";
import { EntryForm } from "./entry_form.js";

const REFRESH_MS = 3000;
const CHANGED_ELSEWHERE = 409;

/** @type {Page} */
export const showPad = (page, signal, id) => new PadPage(page, signal, `pads/${id}`).open();

/** @type {Page} */
export const watchPad = (page, signal, code) => new PadPage(page, signal, `watch/${code}`).open();

class PadPage {
  /** @type {PadScene} */
  #scene = /** @type {never} */ (null);
  #trouble = el("div");
  #page;
  #signal;
  #path;

  /** @param {HTMLElement} page @param {AbortSignal} signal @param {string} path */
  constructor(page, signal, path) {
    this.#page = page;
    this.#signal = signal;
    this.#path = path;
  }

  async open() {
    this.#draw(await call(this.#path));
    const timer = setInterval(() => document.hidden || this.#refresh(), REFRESH_MS);
    this.#signal.addEventListener("abort", () => clearInterval(timer));
    stayAwake(this.#signal);
  }

  async #refresh() {
    const shown = this.#scene;
    /** @type {PadScene | null} */
    const scene = await call(this.#path).catch(() => null);
    fill(this.#trouble, !scene && banner("The server cannot be reached. Trying again."));
    // An answer to a change may have overtaken this one.
    if (scene && shown === this.#scene && scene.version !== shown.version) this.#draw(scene);
  }

  /** @param {string} deed @param {object} details */
  async #change(deed, details = {}) {
    try {
      this.#draw(await call(`${this.#path}/${deed}`, { version: this.#scene.version, ...details }));
      scrollTo(0, 0);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === CHANGED_ELSEWHERE)) throw error;
      await this.#refresh();
      explained(Promise.reject(error));
    }
  }

  /** @param {PadScene} scene */
  #draw(scene) {
    if (this.#signal.aborted) return;
    this.#scene = scene;
    const { title, prompt, told, watch } = scene;
    const news = told.filter((line) => !scene.about.includes(line));
    const due = prompt && [
      el("h2", {}, prompt.title),
      prompt.due.map((line) => el("p.remark", {}, `${line}.`)),
      watch &&
        new EntryForm(prompt, "Add the hand", (entry) => this.#change("hands", { entry })).node,
    ];
    fill(
      this.#page,
      bar(titled(title), watch && button("Share", () => explained(this.#share()))),
      this.#trouble,
      el(
        "div.narrow.pad.on-paper",
        {},
        drawWholeSheet(scene),
        news.length > 0 &&
          el(
            "section.panel.told",
            {},
            news.map((line) => el("p", {}, line)),
          ),
        due && el("section.panel", {}, due),
        watch && el("section.panel.row", {}, this.#drawTools()),
      ),
    );
    say(told.join(" "));
  }

  #drawTools() {
    const { hands, void: isVoid } = this.#scene;
    const undo = () =>
      confirm(`Take hand ${hands} off?`, "The sheet will say that it was.", "Take it off", () =>
        this.#change("undo"),
      );
    const makeVoid = () =>
      confirm("Make this game void?", "It is kept, but counts nowhere.", "Make it void", () =>
        this.#change("void"),
      );
    return [
      hands > 0 && button("Correct a hand", () => this.#correct()),
      hands > 0 && button("Undo", undo),
      isVoid
        ? button("Count it again", () => explained(this.#change("void")))
        : button("Make void", makeVoid),
      button("Print", () => print()),
      link("Download", `api/${this.#path}/download/html`, { download: true }),
      link("Standings", "#/standings/sheets"),
    ];
  }

  #correct() {
    const { hands, results } = this.#scene;
    dialog("Correct a hand", (close) => {
      const asking = el("div");
      const ask = async (/** @type {number} */ hand) => {
        /** @type {PadPrompt} */
        const prompt = await call(`${this.#path}/hands/${hand}`);
        const send = (/** @type {string} */ entry) =>
          this.#change("hands", { entry, hand }).then(close);
        const points = prompt.score_label === "Score" ? results[hand - 1] : [];
        fill(asking, new EntryForm(prompt, `Correct hand ${hand}`, send, points).node);
      };
      /** @type {[number, string][]} */
      const numbers = results.map((_, at) => [at + 1, `Hand ${at + 1}`]);
      explained(ask(hands));
      const choose = (/** @type {number} */ hand) => explained(ask(hand));
      return [select(numbers, hands, choose, { "aria-label": "The hand to correct" }), asking];
    });
  }

  async #share() {
    /** @type {Home} */
    const { url } = await call("home");
    const address = new URL(`#/watch/${this.#scene.watch}`, url ?? location.href);
    const advice = "Anyone with this link can watch the sheet. Only you can write on it.";
    dialog("Let the others watch", () =>
      drawShared("Link for watching", address, `api/${this.#path}/qr`, advice),
    );
  }
}

/** Keeps the screen of a phone on the table lit, where the browser allows it. @param {AbortSignal} signal */
function stayAwake(signal) {
  const ask = () =>
    navigator.wakeLock?.request().then(
      (lock) => signal.addEventListener("abort", () => lock.release()),
      () => {},
    );
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  ask();
}
