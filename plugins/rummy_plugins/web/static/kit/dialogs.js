// Dialogs. Focus starts on the way back, so that a key pressed twice never agrees to anything.

import { reasonOf } from "./api.js";
import { button } from "./controls.js";
import { el } from "./dom.js";

/** @param {string} title @param {(close: () => void) => Child} content */
export function dialog(title, content) {
  const node = el("dialog", { "aria-label": title });
  const close = () => node.close();
  node.onclose = () => node.remove();
  const head = el(
    "div.head",
    {},
    el("h2", {}, title),
    button("Back", close, "", { autofocus: true }),
  );
  node.append(head, el("div", {}, content(close)));
  document.body.append(node);
  node.showModal();
  return node;
}

/** @param {string} question @param {string} detail @param {string} yes @param {() => Promise<unknown>} action */
export function confirm(question, detail, yes, action) {
  return dialog(question, (close) => {
    function agree() {
      close();
      explained(action());
    }
    return [el("p", {}, detail), button(yes, agree, "final.wide")];
  });
}

/** Says why a request failed, if it does. @param {Promise<unknown>} request */
export function explained(request) {
  request.catch((error) =>
    dialog("That was not done", () => el("p", { role: "alert" }, reasonOf(error))),
  );
}
