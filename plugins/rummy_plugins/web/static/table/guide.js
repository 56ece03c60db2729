// Walks a newcomer through one hand: each rule when it first matters, and the coach's every move.

import { drawStep } from "../cards/cards.js";
import { button } from "../kit/controls.js";
import { dialog } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { keep, recall } from "../kit/storage.js";

/** @param {Scene} scene */
export const isTaught = ({ id, hand }) => recall("taught") === `${id} ${hand}`;

/** @param {Scene} scene @param {boolean} isWanted */
export const setTaught = ({ id, hand }, isWanted) => keep("taught", isWanted && `${id} ${hand}`);

/** Settles once each rule has been read, or the player has had enough. @param {Scene} scene @param {string[]} rules */
export async function tell(scene, rules) {
  for (const rule of rules) {
    if (!isTaught(scene) || !(await isRead(scene, rule))) return;
  }
}

/** @param {Scene} scene @param {string} rule @returns {Promise<boolean>} */
function isRead(scene, rule) {
  return new Promise((resolve) => {
    const node = dialog("How to play", (close) => {
      /** @param {boolean} goesOn */
      function answer(goesOn) {
        setTaught(scene, goesOn);
        resolve(goesOn);
        close();
      }
      return [
        el("p.primer.lesson", {}, drawStep(rule)),
        button("Got it", () => answer(true), "primary.wide"),
        button("Stop the lesson", () => answer(false), "wide"),
      ];
    });
    node.addEventListener("close", () => resolve(false));
  });
}
