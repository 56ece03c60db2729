// The dialogs in which a player settles on a move.

import { cardsIn, drawLayout, told } from "../cards/cards.js";
import { call } from "../kit/api.js";
import { button, form, labelled, once } from "../kit/controls.js";
import { dialog } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";

/** @import { Seat } from "./seat.js" */
/** @typedef {(action: Action) => unknown} Make */

/** @param {string} title @param {Action[]} actions @param {Make} make */
function ask(title, actions, make) {
  return dialog(title, (close) =>
    actions.map((action) => {
      const onclick = once(() => {
        close();
        make(action);
      });
      const layout = action.layout.length > 0 && drawLayout(action.layout);
      return el(
        `button.reading.${action.final ? "ending" : ""}`,
        { type: "button", onclick },
        layout,
        el("strong", {}, told(action.label)),
      );
    }),
  );
}

/** @param {Action[]} actions @param {Make} make */
export const askWhich = (actions, make) => ask("Which of these?", actions, make);

/** @param {Action[]} actions @param {Make} make */
export const askFinal = (actions, make) => ask("End your hand?", actions, make);

/** @param {Action} action @param {Make} make */
export const askToTake = (action, make) => ask("Take all of these?", [action], make);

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
