// The replay of a table's finished game.

import { call } from "../kit/api.js";
import { bar, link } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { titled } from "../kit/words.js";
import { retryButton } from "./common.js";
import { Stepper } from "./stepper.js";

/** @type {Page} */
export async function showReplay(page, signal, id, firstHand = "", firstMove = "") {
  /** @type {Scene} */
  const scene = await call(`tables/${id}`);
  const node = el("div");
  const stepper = new Stepper(node, signal, {
    players: scene.players,
    hands: Array.from({ length: scene.hand }, (_, at) => at + 1),
    hasViews: true,
    frames: (hand, seat) => call(`tables/${id}/replay/${hand}${seat ? `?seat=${seat}` : ""}`),
    tools: ({ decision }) =>
      el(
        "div.row",
        {},
        link("Analyse", `#/analysis/${id}/${decision.hand}/${decision.move}`),
        decision.seat === scene.seat && retryButton(id, decision),
      ),
    onMove: (hand, move) => history.replaceState(null, "", `#/replay/${id}/${hand}/${move}`),
  });
  fill(page, bar(`${titled(scene.title)}: replay`, link("Result", `#/table/${id}`)), node);
  const move = Math.max(0, Number.parseInt(firstMove, 10) || 0);
  await stepper.load(Number.parseInt(firstHand, 10) || 1, move);
  const showGrades = (/** @type {Review} */ review) => {
    stepper.grades = review.grades;
    stepper.draw();
  };
  // A game with no coach has no grades, and its replay is whole without them.
  call(`tables/${id}/review`).then(showGrades, () => {});
}
