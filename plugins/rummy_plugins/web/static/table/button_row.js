// The buttons for moves. One that has just taken another's place waits before it can be pressed.

import { told } from "../cards/cards.js";
import { el } from "../kit/dom.js";

/** @import { Seat } from "./seat.js" */

const WAIT_MS = 450;

export class ButtonRow {
  /** @type {string[]} */
  #keys = [];
  #waitsUntil = 0;

  /** The table has changed under the player's finger, and these are its buttons. @param {Button[]} buttons */
  follow(buttons) {
    const keys = buttons.map(({ key }) => key);
    const hasMoved = this.#keys.length > 0 && String(keys) !== String(this.#keys);
    if (hasMoved) this.#waitsUntil = performance.now() + WAIT_MS;
  }

  /** @param {Seat} seat */
  draw(seat) {
    this.#keys = seat.buttons.map(({ key }) => key);
    const nodes = seat.buttons.map((button) => this.#drawButton(seat, button));
    const wait = this.#waitsUntil - performance.now();
    if (wait <= 0) return nodes;
    for (const node of nodes) node.setAttribute("aria-disabled", "true");
    setTimeout(() => {
      for (const node of nodes) node.removeAttribute("aria-disabled");
    }, wait);
    return nodes;
  }

  /** @param {Seat} seat @param {Button} button */
  #drawButton(seat, button) {
    const { key, label, actions } = button;
    const [first] = actions;
    const isHinted = Boolean(first) && first.move === seat.hinted?.move;
    const isLesser = !first || (seat.hinted ? !isHinted : first.minor);
    const weight = isLesser ? "" : first.final ? "final" : "primary";
    /** A key has no `detail`, and names its move wherever the button is. @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      const isTooSoon = detail > 0 && performance.now() < this.#waitsUntil;
      if (!isTooSoon && (detail < 2 || first.minor)) seat.press(button);
    };
    return el(
      `button.${weight}.${isHinted ? "hinted" : ""}`,
      {
        type: "button",
        onclick,
        disabled: !first,
        "aria-keyshortcuts": key,
        "data-key": key,
        "data-spot": isHinted ? "hinted" : label,
      },
      el("span", {}, told(label)),
    );
  }
}
