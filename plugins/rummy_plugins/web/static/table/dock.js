// The player's side of the table: what is said to them, their buttons and their hand.

import { drawCard, drawGroup, drawLayout, nameOf } from "../cards/cards.js";
import { drawZone } from "../cards/zones.js";
import { button } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { waitingFor } from "../kit/words.js";
import { absenceButtons, ownStanding } from "./absence.js";
import { isTaught } from "./guide.js";
import { listMoves } from "./questions.js";

/** @import { Seat } from "./seat.js" */

// The letters of news that fit two lines of a phone.
const NEWS_ROOM = 90;

/** The melds as a move would leave them. @param {Action} action */
export function drawPreview({ layout, label }) {
  return layout.length
    ? el("div.preview", {}, el("span.quiet", {}, "Makes"), drawLayout(layout))
    : el("p.remark", {}, label);
}

/** @param {Seat} seat */
function newsFor({ scene, table }) {
  if (table.is_draft) return "A draft: the others see it when your turn ends.";
  const both = scene.news.slice(-2).join(" ");
  return both.length > NEWS_ROOM ? scene.news.at(-1) : both;
}

/** @param {Seat} seat @param {string} remark */
function drawAside(seat, remark) {
  const laying = seat.readings.filter(({ layout, final }) => layout.length && !final);
  const { fault, picked } = seat.hand;
  if (remark) return el("p.remark", {}, remark);
  if (laying.length === 1) return drawPreview(laying[0]);
  if (fault && (seat.isArranging || picked.length)) return el("p.remark", {}, `No meld: ${fault}.`);
  return el("p.news", { "aria-hidden": "true" }, newsFor(seat));
}

/** @param {Seat} seat @param {string} remark */
export function drawMessage(seat, remark) {
  const { scene, table, isArranging, hinted } = seat;
  let prompt = table.prompt || ownStanding(scene) || `${waitingFor(scene)}.`;
  if (isArranging) prompt = "Pick cards, then move or group them.";
  else if (hinted && isTaught(scene)) prompt = "Press the lit button, or choose for yourself.";
  return el(
    "div.message",
    {},
    el("div.aside-line", {}, drawAside(seat, remark)),
    el("p.prompt", {}, prompt),
  );
}

/** @param {Seat} seat */
export function drawMoves(seat) {
  const buttons = seat.isArranging ? arrangingButtons(seat) : seat.row.draw(seat);
  return el("div.moves", {}, buttons.length ? buttons : absenceButtons(seat.scene));
}

/** These may be pressed again and again, so a double click counts twice. @param {Seat} seat */
function arrangingButtons(seat) {
  const disabled = !seat.hand.picked.length;
  /** @param {string} label @param {string} name @param {number} by */
  const shifter = (label, name, by) =>
    el(
      "button",
      {
        type: "button",
        disabled,
        onclick: () => seat.handle((hand) => hand.shift(by)),
        "aria-label": name,
        "data-spot": name,
      },
      label,
    );
  return [
    shifter("←", "Move left", -1),
    shifter("→", "Move right", 1),
    button("Group", () => seat.handle((hand) => hand.group()), "", { disabled }),
    button("Done", () => seat.arrange(false), "primary"),
  ];
}

/** @param {Seat} seat */
export function drawTools(seat) {
  const { hand, scene, table, isArranging } = seat;
  const disabled = !table.actions.length;
  const sorter = {
    type: "button",
    onclick: () => seat.handle(() => hand.sortAnew()),
    "data-spot": "sort",
    "data-key": "s",
  };
  return el(
    "div.tools",
    {},
    el(
      "button",
      { ...sorter, "aria-label": `Sort by ${hand.nextOrder}` },
      hand.nextOrder.includes(" ") ? "Mine" : `By ${hand.nextOrder}`,
    ),
    button("Arrange", () => seat.arrange(!isArranging), "", {
      "aria-pressed": String(isArranging),
    }),
    button("Clear", () => seat.handle(() => hand.pick([])), "", {
      disabled: !hand.picked.length,
      "aria-label": "Clear the picks",
    }),
    scene.hints && button("Hint", () => seat.hint(), "", { disabled, "data-key": "h" }),
    button("Moves", () => listMoves(seat), "", {
      disabled,
      "data-key": "a",
      "aria-label": "All moves",
    }),
    el("div.new-group", { "aria-hidden": "true" }, "New group"),
  );
}

/** @param {Seat} seat */
export function drawOwnHand(seat) {
  const { zone, shown, note, picked, fresh } = seat.hand;
  if (!zone || seat.sitsOut) return el("div.own");
  let next = 0;
  /** @param {string} card */
  function drawNext(card) {
    const place = next++;
    const node = drawCard(card, {
      onclick: () => seat.touch(place),
      "aria-label": nameOf(card) + (fresh.includes(place) ? ", just drawn" : ""),
      "aria-pressed": String(picked.includes(place)),
      "data-spot": `card ${place}`,
    });
    node.classList.toggle("fresh", fresh.includes(place));
    return node;
  }
  const drawn = el(
    "div.groups",
    {},
    shown.map((group) => drawGroup(group, group.cards.map(drawNext))),
  );
  const node = drawZone({ ...zone, label: "Your hand" }, drawn, note, {
    "aria-label": "Your hand",
  });
  node.classList.add("own");
  return node;
}
