// Cards under a finger or a mouse. Everything done here can also be done by taps and by keys.

import { all, fill, find } from "../kit/dom.js";
import { drawPreview } from "./dock.js";
import { asNumbers, NEW_MELD } from "./places.js";

/** @import { Seat } from "./seat.js" */
/** @typedef {{nodes: HTMLElement[], over: (point: Point) => HTMLElement | undefined, drop: (point?: Point) => unknown}} Drag */

// In pixels: how far a press moves before it is a drag, and how near a drop must come.
const [SLACK, REACH] = [7, 26];
const DRAGGABLE = ".own .card, [data-at].lit, [data-at].movable";

/** @param {HTMLElement} node @param {Point} point */
function distance(node, { x, y }) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** Of several under the point, the last is on top. @param {HTMLElement[]} nodes @param {Point} point */
function nearest(nodes, point, reach = Number.POSITIVE_INFINITY) {
  const near = nodes.filter((node) => distance(node, point) <= reach);
  return near.reverse().sort((a, b) => distance(a, point) - distance(b, point))[0];
}

/**
 * Follows a press until it is over and any move that it made is answered. True if it was a drag.
 * @param {HTMLElement} root @param {Seat} seat @param {PointerEvent} press
 */
export async function followPress(root, seat, press) {
  const source = press.target instanceof Element ? press.target.closest(DRAGGABLE) : null;
  const following = new AbortController();
  const { signal } = following;
  /** @type {Drag | undefined} */
  let drag;
  /** @param {PointerEvent} event */
  function move(event) {
    const [x, y] = [event.x - press.x, event.y - press.y];
    if (
      event.pointerId !== press.pointerId ||
      !(source instanceof HTMLElement) ||
      (!drag && Math.hypot(x, y) < SLACK)
    )
      return;
    drag ??= lift(root, seat, source, press);
    for (const node of drag.nodes) {
      node.classList.add("carried");
      node.style.transform = `translate(${x}px, ${y}px)`;
    }
    for (const node of all(".over", root)) node.classList.remove("over");
    drag.over(event)?.classList.add("over");
  }
  addEventListener("pointermove", move, { signal });
  // Or Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
  source?.addEventListener("touchmove", (event) => drag && event.preventDefault(), { signal });
  /** @type {Point | undefined} */
  const end = await new Promise((resolve) => {
    addEventListener(
      "pointerup",
      (event) => event.pointerId === press.pointerId && resolve(event),
      { signal },
    );
    addEventListener("pointercancel", () => resolve(undefined), { signal });
    // A finger that rests on a card is still holding it. A mouse's menu takes the press away.
    const isHeld = source && press.pointerType !== "mouse";
    addEventListener(
      "contextmenu",
      (event) => (isHeld ? event.preventDefault() : resolve(undefined)),
      { signal },
    );
  });
  removeEventListener("pointermove", move);
  // A mouse sends a click after a drag too.
  if (drag)
    addEventListener("click", (event) => event.stopPropagation(), { signal, capture: true });
  await new Promise((resolve) => setTimeout(resolve));
  following.abort();
  await drag?.drop(end);
  seat.isCarrying = false;
  return Boolean(drag);
}

/** @param {HTMLElement} root @param {Seat} seat @param {HTMLElement} source @param {PointerEvent} press */
function lift(root, seat, source, press) {
  if (!source.dataset.at) return fromHand(root, seat, source);
  const [number, place] = asNumbers(source.dataset.at);
  const card = press.target instanceof Element && press.target.closest("[data-card]");
  const isMovable = seat.table.zones[number]?.groups[place]?.move_form;
  return isMovable && card instanceof HTMLElement
    ? fromMeld(root, seat, source, card)
    : fromTable(root, seat, source);
}

/** One card of a meld, on its way to another, to a new one or to the hand.
 * @param {HTMLElement} root @param {Seat} seat @param {HTMLElement} meld @param {HTMLElement} card @returns {Drag} */
function fromMeld(root, seat, meld, card) {
  const [own, { table }] = [find(".own", root), seat];
  const targets = [...all(".melds [data-at], .new-meld", root).filter((it) => it !== meld), own];
  const over = (/** @type {Point} */ point) =>
    distance(meld, point) > 0 ? nearest(targets, point, REACH) : undefined;
  own.classList.add("lit");
  return {
    nodes: [card],
    over,
    drop(point) {
      const target = point && table === seat.table && over(point);
      if (!target) return;
      const hand = `${table.zones.findLastIndex(({ kind, seat: holder }) => kind === "hand" && holder === seat.scene.seat)} 0`;
      return seat.shift(card.dataset.card ?? "", meld.dataset.at ?? "", target.dataset.at ?? hand);
    },
  };
}

/** The stock, a discard or a meld, on its way to the hand.
 * @param {HTMLElement} root @param {Seat} seat @param {HTMLElement} source @returns {Drag} */
function fromTable(root, seat, source) {
  const [own, { table }] = [find(".own", root), seat];
  const over = (/** @type {Point} */ point) =>
    point.y > own.getBoundingClientRect().top - 2 * REACH ? own : undefined;
  const spread = all(".spread [data-card]", root);
  own.classList.add("lit");
  return {
    nodes: spread.includes(source) ? spread.slice(spread.indexOf(source)) : [source],
    over,
    drop: (point) =>
      point && over(point) && table === seat.table && seat.pointAt(source.dataset.at ?? ""),
  };
}

/** A card of the hand, with any others that are picked along with it.
 * @param {HTMLElement} root @param {Seat} seat @param {HTMLElement} source @returns {Drag} */
function fromHand(root, seat, source) {
  const [own, cards, { groups, picked: before }] = [
    find(".own", root),
    all(".own .card", root),
    seat.hand,
  ];
  const place = cards.indexOf(source);
  const carried = before.includes(place) ? before : [place];
  const pick = (/** @type {number[]} */ places) =>
    seat.handle((hand) => {
      hand.picked = places;
    });
  seat.isCarrying = true;
  pick(carried);
  const newGroup = find(".new-group", root);
  const others = cards.filter((_, at) => !carried.includes(at));

  /** @param {Point} point */
  function targetAt(point) {
    if (distance(own, point) === 0) return nearest(others, point);
    if (distance(newGroup, point) === 0) return newGroup;
    const targets = seat.isArranging ? [] : all("[data-at]:enabled", root);
    const lit = targets.filter((node) => node.matches(".lit, .new-meld"));
    const [under] = targets.filter((node) => distance(node, point) === 0).slice(-1);
    const spread = under?.closest(".spread");
    return (spread ? all("[data-at]", spread).at(-1) : under) ?? nearest(lit, point, REACH);
  }

  /** @param {HTMLElement} neighbour @param {Point} point */
  function beside(neighbour, point) {
    const { left, width } = neighbour.getBoundingClientRect();
    const shown = neighbour.nextElementSibling ? width / 2 : width;
    const isApart =
      distance(neighbour, point) > REACH / 2 && Math.abs(point.x - left - width / 2) > width / 2;
    return { place: cards.indexOf(neighbour), isAfter: point.x > left + shown / 2, isApart };
  }

  /** Cards brought one by one join the picks, until they make a meld. */
  async function gather() {
    pick([...before, place]);
    await seat.reading;
    if (seat.movesAt(NEW_MELD).length) await seat.pointAt(NEW_MELD);
  }

  return {
    nodes: carried.map((at) => cards[at]),
    over(point) {
      const target = targetAt(point);
      const [move] = target?.dataset.at ? seat.movesAt(target.dataset.at) : [];
      fill(find(".aside-line", root), move && drawPreview(move));
      if (target && others.includes(target))
        target.classList.toggle("after", beside(target, point).isAfter);
      return target;
    },
    async drop(point) {
      if (groups !== seat.hand.groups) return;
      const target = point && targetAt(point);
      const where = target?.dataset.at;
      if (!point || !target) pick(before);
      else if (target === newGroup) seat.handle((hand) => hand.group());
      else if (!where) seat.handle((hand) => hand.putBeside(beside(target, point)));
      else if (where === NEW_MELD && carried !== before) await gather();
      else await seat.pointAt(where);
    },
  };
}
