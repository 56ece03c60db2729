// Steps through a finished game, with the review's verdict on each decision.

import { drawLines, spoken } from "../cards/cards.js";
import { animate, survey } from "../cards/motion.js";
import { call } from "../kit/api.js";
import { bar, link, select } from "../kit/controls.js";
import { explained } from "../kit/dialogs.js";
import { el, fill, onKeys, say } from "../kit/dom.js";
import { titled } from "../kit/words.js";
import { drawFelt, retryButton } from "./common.js";

/** @type {Page} */
export async function showReplay(page, signal, id, firstHand = "", firstMove = "") {
  /** @type {Scene} */
  const scene = await call(`tables/${id}`);
  /** @type {Frame[]} */
  let frames = [];
  /** @type {Grade[]} */
  let grades = [];
  // Seat 0 sees every card.
  let [hand, at, seat] = [0, 0, 0];

  /** @param {number} number @param {number} move */
  async function load(number, move, viewer = seat) {
    frames = await call(`tables/${id}/replay/${number}${viewer ? `?seat=${viewer}` : ""}`);
    [hand, at, seat] = [number, Math.min(move, frames.length - 1), viewer];
    draw();
  }

  /** @param {number} step */
  function go(step) {
    if (frames[at + step]) {
      const before = survey(page);
      at += step;
      draw();
      animate(page, before);
    } else if (hand + step >= 1 && hand + step <= scene.hand) {
      explained(load(hand + step, step < 0 ? Number.POSITIVE_INFINITY : 0));
    }
  }

  /** @param {Grade | undefined} grade */
  function drawControls(grade) {
    /** @type {[number, string][]} */
    const hands = Array.from({ length: scene.hand }, (_, index) => [
      index + 1,
      `Hand ${index + 1}`,
    ]);
    /** @type {[number, string][]} */
    const views = [null, ...scene.players].map((name, index) => [
      index,
      index ? `As ${name}` : "All cards",
    ]);
    const named = (/** @type {string} */ label) => ({ "aria-label": label, "data-spot": label });
    const step = (/** @type {string} */ label, /** @type {number} */ by) =>
      el("button.primary", { onclick: () => go(by), "data-spot": label }, label);
    return [
      el(
        "div.stepper",
        {},
        step("Back", -1),
        step("Next", 1),
        select(hands, hand, (number) => explained(load(number, 0)), named("Hand")),
        select(views, seat, (viewer) => explained(load(hand, at, viewer)), named("View")),
      ),
      el("p.prompt", {}, frames[at].lines[0]),
      el(`p.${grade?.decision.mistake ? "remark" : "quiet"}`, {}, grade?.verdict),
      grade &&
        el(
          "div.row",
          {},
          link("Analyse", `#/analysis/${id}/${hand}/${frames[at].move}`),
          grade.decision.seat === scene.seat && retryButton(id, grade.decision),
        ),
    ];
  }

  function draw() {
    if (signal.aborted) return;
    const { move, table, lines } = frames[at];
    const grade = grades.find(
      ({ decision }) =>
        decision.hand === hand && decision.move === move && [0, decision.seat].includes(seat),
    );
    const story = el(
      "section.panel",
      {},
      el("h2", {}, `Hand ${hand}, move ${move}`),
      drawLines(frames.slice(0, at + 1).flatMap((each) => each.lines)),
    );
    const study = el(
      "div.study.replay",
      {},
      drawFelt(table, scene.players),
      el("section.panel.steps", {}, drawControls(grade)),
      story,
    );
    fill(page, bar(`${titled(scene.title)}: replay`, link("Result", `#/table/${id}`)), study);
    say(spoken(`${lines[0] ?? ""} ${grade?.verdict ?? ""}`));
    history.replaceState(null, "", `#/replay/${id}/${hand}/${move}`);
  }

  await load(Number.parseInt(firstHand, 10) || 1, Math.max(0, Number.parseInt(firstMove, 10) || 0));
  onKeys(signal, ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) go(step);
    return Boolean(step);
  });
  const showGrades = (/** @type {Review} */ review) => {
    grades = review.grades;
    draw();
  };
  // A game with no coach has no grades, and its replay is whole without them.
  call(`tables/${id}/review`).then(showGrades, () => {});
}
