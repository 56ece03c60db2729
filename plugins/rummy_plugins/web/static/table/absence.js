// How long a table has waited, and what can be done about a player who is away or out.

import { call, serverTime } from "../kit/api.js";
import { button } from "../kit/controls.js";
import { dialog, explained } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { namesAt, spanOf } from "../kit/words.js";
import { arePartners } from "./players.js";

/** @param {Pick<Scene, "deadline">} table */
export const isOverdue = ({ deadline }) => deadline !== null && serverTime() >= deadline;

/** Empty at a table that waits for no friend. @param {Scene} scene */
export function clockWords(scene) {
  const { deadline, setup, awaited, seat, players } = scene;
  if (deadline === null) return "";
  const allowed = setup.move_minutes ?? 0;
  const waited = spanOf(allowed - (deadline - serverTime()) / 60);
  const whom = awaited.includes(seat) ? "you" : namesAt(awaited, players);
  const limit = isOverdue(scene) ? "time is up" : `${spanOf(allowed)} allowed`;
  return `Waited ${waited} for ${whom}; ${limit}`;
}

/** @param {Scene} scene */
export const drawClock = (scene) =>
  scene.deadline !== null &&
  el(`span.clock.${isOverdue(scene) ? "overdue" : ""}`, {}, clockWords(scene));

/** Why this player has no part in the hand, if they have left it. @param {Scene} scene */
export function ownStanding({ seat, retired, stand_ins, out }) {
  if (retired.includes(seat)) return "You resigned. A bot has your seat, and the others play on.";
  if (stand_ins.includes(seat)) return "Your time ran out, so a bot is playing for you.";
  return out.includes(seat) ? "You are out of the game." : "";
}

/** The buttons for a player who has left the game, or is kept waiting. @param {Scene} scene */
export function absenceButtons(scene) {
  const { id, seat, retired, stand_ins, out, awaited, may_skip } = scene;
  if (retired.includes(seat)) return [];
  if (stand_ins.includes(seat)) {
    const comeBack = () => explained(call(`tables/${id}/come-back`, {}));
    return [button("Take my seat back", comeBack, "primary.wide")];
  }
  if (may_skip) return [button("Skip to the end", () => explained(skipToTheEnd(id)), "wide")];
  if (!isOverdue(scene) || awaited.includes(seat) || out.includes(seat)) return [];
  return [button("Stop waiting …", () => askWhatToDo(scene), "primary.wide")];
}

/** @param {string} id */
async function skipToTheEnd(id) {
  /** @type {Scene} */
  let scene;
  do scene = await call(`tables/${id}/skip`, {});
  while (scene.may_skip);
}

/** @param {Scene} scene */
function askWhatToDo(scene) {
  const { id, seq, seat, awaited, players, sides } = scene;
  const away = namesAt(awaited, players);
  const winner = sides.length > 2 ? "The best placed of the rest wins." : "You win.";
  const choices = [
    ["stand-in", "Seat a bot", `It plays for ${away} until they come back.`],
    ["call-off", "Call the game off", "Nobody wins, and nobody's rating changes."],
  ];
  if (!awaited.some((other) => arePartners(scene, seat, other)))
    choices.push(["claim", "Claim the game", `It is a loss for ${away}. ${winner}`]);
  dialog(`Time is up for ${away}`, (close) => [
    el("p", {}, "You can also go on waiting. The log records what you choose."),
    choices.map(([choice, label, says]) => {
      function onclick() {
        close();
        explained(call(`tables/${id}/time-out`, { seq, choice }));
      }
      const words = [el("strong", {}, label), el("span.quiet", {}, says)];
      return el("button.reading", { type: "button", onclick }, words);
    }),
  ]);
}
