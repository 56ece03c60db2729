// The pages that set a game up: one of the server's, one of the visitor's, or an edit of that.

import { drawPrimer } from "../cards/cards.js";
import { call } from "../kit/api.js";
import { bar } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { titled } from "../kit/words.js";
import { PadPlayers } from "../pad/players.js";
import { drawDifferences } from "./about.js";
import { Choices } from "./choices.js";
import { drawOwnTools } from "./own_games.js";
import { SetupForm } from "./setup_form.js";

/** @type {Page} */
export async function showSetup(page, _signal, game = "", company = "") {
  const choices = await Choices.open({ game });
  if (company === "friend") choices.others[0] = null;
  draw(page, choices, drawPurpose(company), { pad: padFor(company) });
}

/** @type {Page} */
export async function showOwnGame(page, _signal, game = "", company = "") {
  const choices = await Choices.open({ game, own: true });
  if (company === "friend") choices.others[0] = null;
  draw(
    page,
    choices,
    [
      el("h2", {}, titled(game)),
      el("p.quiet", {}, choices.offer.summary),
      drawOwnTools(game),
      drawPurpose(company),
    ],
    { pad: padFor(company) },
  );
}

/** @type {Page} */
export async function showEditor(page, _signal, game = "") {
  /** @type {Editable} */
  const file = await call(`own-games/${game}/answers`);
  const choices = await Choices.open({ game, editing: true }, file);
  const heading = [
    el("h2", {}, `Edit ${titled(game)}`),
    el(
      "p.quiet",
      {},
      `It starts from ${titled(file.starts_from)}. Tables that play it now stay as they are.`,
    ),
  ];
  draw(page, choices, heading, { file });
}

/** @param {string} company */
const drawPurpose = (company) => el("h2", {}, company === "cards" ? "New score sheet" : "New game");

/** @param {string} company */
const padFor = (company) => (company === "cards" ? new PadPlayers() : undefined);

/** @param {HTMLElement} page @param {Choices} choices @param {Child} heading @param {Purpose} purpose */
function draw(page, choices, heading, purpose) {
  const { file } = purpose;
  const words = el("section.panel.words", { tabindex: 0, "aria-label": "How to play" });
  function explain() {
    const { primer, differences } = choices.offer;
    const told = file
      ? differences
          .filter(({ game }) => !game)
          .map((own) => ({ ...own, game: file.name, starts_from: file.starts_from }))
      : differences;
    fill(words, el("h2", {}, "How to play"), drawPrimer(primer), drawDifferences(told));
  }
  const setup = el("section.panel", {}, heading, new SetupForm(choices, explain, purpose).node);
  const title = titled(file?.name ?? choices.offer.game);
  fill(page, bar(title), el("div.setup", {}, setup, words));
}
