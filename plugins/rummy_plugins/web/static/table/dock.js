// The player's side of the table: what is said to them, their buttons and their hand.

import { drawCard, drawGroup, drawLayout, nameOf, told } from "../cards/cards.js";
import { drawZone } from "../cards/zones.js";
import { button } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { waitingFor } from "../kit/words.js";
import { listMoves } from "./questions.js";

/** @import { Seat } from "./seat.js" */

/** The melds as a move would leave them. @param {Action} action */
export function drawPreview({ layout, label }) {
  return layout.length
    ? el("div.preview", {}, el("span.quiet", {}, "Makes"), drawLayout(layout))
    : el("p.remark", {}, label);
}

/** @param {Seat} seat @param {string} remark */
export function drawMessage({ scene, table, readings, isArranging, isDrafting }, remark) {
  const laying = readings.filter(({ layout, final }) => layout.length && !final);
  const news = isDrafting
    ? "A draft: the others see it when your turn ends."
    : scene.news.slice(-2).join(" ");
  const aside = remark
    ? el("p.remark", {}, remark)
    : laying.length === 1
      ? drawPreview(laying[0])
      : el("p.news", { "aria-hidden": "true" }, news);
  const prompt = isArranging
    ? "Pick cards, then move or group them."
    : table.prompt || `${waitingFor(scene)}.`;
  return el("div.message", {}, el("div.aside-line", {}, aside), el("p.prompt", {}, prompt));
}

/** @param {Seat} seat */
export function drawMoves(seat) {
  return el(
    "div.moves",
    {},
    seat.isArranging
      ? arrangingButtons(seat)
      : seat.offers.map((offer) => offerButton(seat, offer)),
  );
}

/** @param {Seat} seat @param {import("./offers.js").Offer} offer */
function offerButton(seat, { key, label, actions }) {
  const [first] = actions;
  const isHinted = Boolean(first) && first === seat.hinted;
  const isLesser =
    !first ||
    (seat.hinted ? !isHinted : ["undo", "reset"].includes(first.move) || first.zone === "melds");
  return button(
    told(label),
    () => seat.choose(actions),
    `${isLesser ? "" : first.final ? "final" : "primary"}.${isHinted ? "hinted" : ""}`,
    {
      disabled: !first,
      "aria-keyshortcuts": key,
      "data-key": key,
      "data-spot": isHinted ? "hinted" : label,
    },
  );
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
    el("button", { ...sorter, "aria-label": `Sort by ${hand.nextOrder}` }, `By ${hand.nextOrder}`),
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
  const { zone, groups, picked, fresh } = seat.hand;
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
    groups.map(({ cards, label }) => drawGroup(cards.map(drawNext), label)),
  );
  const node = drawZone({ ...zone, label: "Your hand" }, drawn, zone.note, {
    "aria-label": "Your hand",
  });
  node.classList.add("own");
  return node;
}
