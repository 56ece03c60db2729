// Where a game that was saved as one HTML file starts. The file holds all that is drawn.

import { button } from "../kit/controls.js";
import { el, fill, find } from "../kit/dom.js";
import { drawWholeSheet } from "../kit/sheet.js";
import { Stepper } from "./stepper.js";

/** @type {SavedGame} */
const game = JSON.parse(find("#game").textContent ?? "");
const hands = Object.keys(game.hands).map(Number);
const replay = el("div");
const printer = button("Print the sheet", () => print());

fill(
  find("#page"),
  el("header.bar", {}, el("h1", {}, `Game ${game.id}`), el("div.row", {}, printer)),
  el("div.narrow.on-paper", {}, drawWholeSheet(game)),
  replay,
);
if (hands.length) {
  const stepper = new Stepper(replay, new AbortController().signal, {
    players: game.players,
    hands,
    frames: async (hand) => game.hands[hand],
  });
  stepper.grades = game.grades;
  stepper.load(hands[0], 0);
}
