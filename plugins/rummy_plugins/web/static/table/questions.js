// The dialogs in which a player settles on a move.

import { cardsIn, drawLayout, told, withWildCards } from "../cards/cards.js";
import { call } from "../kit/api.js";
import { button, form, labelled, once } from "../kit/controls.js";
import { dialog } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { counted } from "../kit/words.js";

/** @import { Seat } from "./seat.js" */
/** @typedef {(action: Action) => unknown} Make */

/** @param {Action[]} actions */
function questionAbout(actions) {
  if (actions.every(({ final }) => final)) return "End your hand?";
  return actions.length > 1 ? "Which of these?" : "Make this move?";
}

/**
 * Shows moves with their cards and their costs, and makes the one that is chosen.
 * @param {Table} table @param {Action[]} actions @param {Make} make @param {number} leftOut
 */
export function showFirst({ wild }, actions, make, leftOut) {
  /** @param {Action} action @param {() => void} close */
  function drawChoice(action, close) {
    const onclick = once(() => {
      close();
      make(action);
    });
    return el(
      `button.reading.${action.final ? "ending" : ""}`,
      { type: "button", onclick },
      action.layout.length > 0 && drawLayout(action.layout),
      action.cost && el("span.cost", {}, told(action.cost)),
      el("strong", {}, told(action.label)),
    );
  }
  const more = `For ${counted(leftOut, "other way")}, pick fewer cards, or first arrange them as the melds that you want.`;
  const node = dialog(questionAbout(actions), (close) => [
    actions.map((action) => drawChoice(action, close)),
    leftOut > 0 && el("p.quiet", {}, more),
  ]);
  return withWildCards(node, wild);
}

/** @param {Seat} seat */
export function listMoves(seat) {
  const [{ id }, send] = [seat.scene, seat.mover()];
  const typed = el("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  const help = el("pre", { tabindex: 0 });
  const showHelp = (/** @type {Rules} */ { moves }) => help.append(moves);
  call(`tables/${id}/rules`).then(showHelp, () => help.remove());
  seat.question = dialog("Moves on offer", (close) => {
    const entries = seat.table.actions.map((action) => {
      function choose() {
        close();
        seat.choose([action]);
      }
      return button(told(action.label), choose);
    });
    const submit = () => send(typed.value).then(close);
    return [
      el("div.row", {}, entries),
      el(
        "details",
        {},
        el("summary", {}, "Type a move"),
        help,
        el("p.quiet", {}, `Your cards: ${cardsIn(seat.hand).join(" ") || "none"}`),
        form(submit, labelled("Move", typed), el("button", {}, "Play it")),
      ),
    ];
  });
}
