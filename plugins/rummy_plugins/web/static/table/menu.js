// What opens from the bar above a table: help, the score, and the menu.

import { drawLines, drawPrimer } from "../cards/cards.js";
import { tap } from "../cards/sounds.js";
import { call, openLesson, openTable, reasonOf } from "../kit/api.js";
import { button, folded, tick } from "../kit/controls.js";
import { confirm, dialog, explained } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { isOn, set } from "../kit/settings.js";
import { drawSheet } from "../kit/sheet.js";
import { drawDifferences, drawDownload, drawRules } from "../lobby/about.js";
import { drawCommitment } from "./fairness.js";
import { isTaught, setTaught } from "./guide.js";
import { KEYS } from "./keys.js";
import { allowNotifications } from "./notices.js";

const HANDLING =
  "Tap or drag a card, and the places where it may go light up. Tap the stock or the pile to take from it. " +
  "Drag cards along your hand to arrange it, or use Arrange.";

/** @param {() => Scene} current @param {() => void} teach */
export function drawMenus(current, teach) {
  return [
    button("Help", () => explained(openHelp(current(), teach))),
    current().stage === "play" &&
      button("Score", () => dialog("Score", () => drawScore(current())), "when-narrow"),
    button("Menu", () => openMenu(current)),
  ];
}

/** The score sheet, and the hand so far. @param {Scene} scene */
export const drawScore = (scene) => [
  drawSheet(scene),
  el("h2", {}, `Hand ${scene.hand}`),
  drawLines(scene.story),
];

/** Hints are only against bots, so among friends the lesson has a table of its own.
 * @param {Scene} scene @param {() => void} start */
function lessonButton(scene, start) {
  if (!scene.hints || scene.stage !== "play") {
    const open = () => explained(openLesson(`tables/${scene.id}/lesson`, {}));
    return button("Learn these rules at a table of bots", open, "wide");
  }
  const isOn = isTaught(scene);
  function toggle() {
    setTaught(scene, !isOn);
    start();
  }
  return button(isOn ? "Stop the lesson" : "Walk me through this hand", toggle, "primary.wide");
}

/** @param {Scene} scene @param {() => void} teach */
async function openHelp(scene, teach) {
  /** @type {Rules} */
  const { about } = await call(`tables/${scene.id}/rules`);
  dialog("How to play", (close) => [
    lessonButton(scene, () => {
      close();
      teach();
    }),
    drawPrimer(about.primer),
    el("p.quiet", {}, HANDLING),
    about.differences.length > 0 &&
      folded("How this table differs", drawDifferences(about.differences), drawDownload(about)),
    folded("The rules in force", drawRules(about)),
    folded("Keys", el("p", {}, KEYS)),
    scene.commitment && folded("Fair deals", drawCommitment(scene)),
  ]);
}

/** @param {() => Scene} current */
function openMenu(current) {
  const { stage, hints, table, seat, retired, out, goes_on } = current();
  const hasLeft = retired.includes(seat) || (out.includes(seat) && goes_on);
  dialog("Menu", (close) => {
    /** @param {string} label @param {(scene: Scene) => unknown} ask */
    const way = (label, ask) =>
      button(label, () => {
        close();
        ask(current());
      });
    return [
      drawSettings(),
      el(
        "div.row.after",
        {},
        hints && table?.prompt && way("Take back", takeBack),
        ["play", "showdown"].includes(stage) && !hasLeft && way("Resign", resign),
      ),
    ];
  });
}

function drawSettings() {
  const node = el("div");
  /** @param {boolean} isWanted */
  async function setNotifications(isWanted) {
    try {
      if (isWanted) await allowNotifications();
      set("notifications", isWanted);
      draw("");
    } catch (error) {
      draw(reasonOf(error));
    }
  }
  /** @param {boolean} isWanted */
  function setSounds(isWanted) {
    set("sounds", isWanted);
    tap();
  }
  /** @param {string} problem */
  function draw(problem) {
    fill(
      node,
      tick("Four colours", "Green clubs and blue diamonds.", isOn("four-colours"), (isWanted) =>
        set("four-colours", isWanted),
      ),
      tick("Sounds", "For cards, and for your turn.", isOn("sounds"), setSounds),
      tick(
        "Notifications",
        "When it is your turn, and this page is open behind another.",
        isOn("notifications"),
        setNotifications,
      ),
      el("p.problem", { role: "alert" }, problem),
    );
  }
  draw("");
  return node;
}

/** @param {Scene} scene */
function takeBack({ id, seq, practice }) {
  const fork = () => openTable(`tables/${id}/take-back`, { seq }, true);
  if (practice) explained(fork());
  else
    confirm(
      "Take back your last move?",
      "You go on in a practice game, which has no rating.",
      "Take it back",
      fork,
    );
}

/** @param {Scene} scene */
function resign({ id, sides, goes_on }) {
  let detail = "It is recorded as a loss.";
  if (goes_on) detail += " A bot takes your seat, and the others play on.";
  else if (sides.length > 2) detail += " The best placed of your opponents wins.";
  confirm("Resign this game?", detail, "Resign", () => call(`tables/${id}/resign`, {}));
}
