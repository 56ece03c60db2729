// A visitor's own clear mistakes, set again as problems.

import { byRank, drawCard, drawLines } from "../cards/cards.js";
import { call } from "../kit/api.js";
import { button, link } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el, fill, rest } from "../kit/dom.js";
import { counted } from "../kit/words.js";
import { drawFelt, working } from "./common.js";

/** @type {Page} */
export async function showDrill(page, _signal, game = "") {
  const top = working(page, "Drill", link("Progress", `#/progress/${game}`));
  const panel = el("section.panel");
  /** Problems that were skipped or missed are still due, and are passed over for now. @type {string[]} */
  const passed = [];

  async function next() {
    /** @type {{due: number, problem: Problem | null}} */
    const { due, problem } = await call(
      `drill?game=${game}&${new URLSearchParams(passed.map((key) => ["but", key]))}`,
    );
    if (!problem) {
      const more = passed.length
        ? "Those that you missed or skipped will come back."
        : "They come from your clear mistakes.";
      return fill(
        page,
        top,
        el("section.panel.narrow", {}, el("h2", {}, "No problem is due"), el("p", {}, more)),
      );
    }
    const { key, table, players, story, repeat } = problem;
    function onward() {
      passed.push(key);
      explained(next());
    }
    /** The second tap of a double tap gets the first one's answer. @type {Promise<void> | undefined} */
    let answered;
    /** @param {string} text */
    async function send(text) {
      try {
        explain(await call("drill", { key, text, game }), onward);
      } catch (error) {
        answered = undefined;
        throw error;
      }
    }
    /** @param {string} text */
    function answer(text) {
      answered ??= send(text);
      return answered;
    }
    const aside = `${counted(due, "problem")} due.${repeat ? " You have missed this one before." : ""}`;
    fill(
      panel,
      el("h2", {}, table.prompt),
      drawAnswers(table.actions, (move) => explained(answer(move))),
      el("p.quiet", {}, aside),
      button("Skip", onward),
    );
    const past = el("section.panel", {}, el("h2", {}, "The hand so far"), drawLines(story));
    fill(page, top, el("div.study", {}, drawFelt(table, players), panel, past));
    rest(panel);
  }

  /** @param {{now: Grade, then: Grade}} grades @param {() => void} onward */
  function explain({ now, then }, onward) {
    fill(
      panel,
      el("h2", {}, `${now.decision.mistake ? "Missed" : "Right"}: ${now.played}`),
      el("p", {}, now.verdict),
      !now.decision.mistake &&
        el("p.quiet", {}, `In the game you chose ${then.played}. ${then.verdict}`),
      button("Next problem", onward, "primary"),
    );
    rest(panel);
  }

  await next();
}

/** @param {Action[]} actions @param {(move: string) => void} answer */
function drawAnswers(actions, answer) {
  const throws = actions
    .filter(({ zone }) => zone === "hand")
    .sort((a, b) => byRank(a.cards[0], b.cards[0]));
  const cards = throws.map(({ cards: [card], label, move }) =>
    drawCard(card, { onclick: () => answer(move), title: label }),
  );
  const others = actions
    .filter(({ zone }) => zone !== "hand")
    .map(({ label, move }) => button(label, () => answer(move)));
  return [el("div.row.answers", {}, cards), el("div.row", {}, others)];
}
