// Buttons, fields, forms and tables, as every page has them.

import { reasonOf } from "./api.js";
import { el } from "./dom.js";

/**
 * The second click of a double click is ignored, as another button may have taken this place.
 * @param {() => unknown} action
 */
export const once = (action) => (/** @type {MouseEvent} */ event) =>
  event.detail > 1 || action() || true;

/** @param {Child} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, kind = "", attributes = {}) {
  const words = el("span", {}, label);
  return el(
    `button.${kind}`,
    { type: "button", onclick: once(action), "data-spot": words.textContent, ...attributes },
    words,
  );
}

/** @param {string} label @param {string} href @param {Attributes} attributes */
export const link = (label, href, attributes = {}) =>
  el("a.button", { href, "data-spot": label, ...attributes }, label);

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => el("label.field", {}, el("span", {}, text), control);

/**
 * @template T
 * @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} change
 * @param {Attributes} attributes
 */
export function select(choices, chosen, change, attributes = {}) {
  const options = choices.map(([value, text]) =>
    el("option", { selected: value === chosen }, text),
  );
  const node = el("select", attributes, options);
  node.onchange = () => change(choices[node.selectedIndex][0]);
  return node;
}

/** @param {string} label @param {number[]} values @param {unknown} chosen @param {(value: number) => unknown} pick */
export function pills(label, values, chosen, pick) {
  const radios = values.map((value) => {
    const state = {
      checked: value === chosen,
      onchange: () => pick(value),
      "data-spot": `${label} ${value}`,
    };
    return el("label.pill", {}, el("input", { type: "radio", name: label, ...state }), value);
  });
  return el(
    "div.field",
    { role: "radiogroup", "aria-label": label },
    el("span", {}, label),
    el("div.row", {}, radios),
  );
}

/** @param {string} name @param {string} says @param {boolean} checked @param {(isOn: boolean) => unknown} change */
export function tick(name, says, checked, change) {
  const box = el("input", { type: "checkbox", checked, "data-spot": name });
  box.onchange = () => change(box.checked);
  return el("label.tick", {}, box, el("span", {}, el("strong", {}, name), " ", says));
}

/** The first cell of each row heads it. @param {string} title @param {Child[]} heads @param {Child[][]} rows */
export function drawTable(title, heads, rows) {
  const heading = el(
    "tr",
    {},
    heads.map((head) => (head ? el("th", { scope: "col" }, head) : el("td"))),
  );
  const body = rows.map(([head, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, head),
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  const table = el(
    "table",
    {},
    heads.length > 0 && el("thead", {}, heading),
    el("tbody", {}, body),
  );
  return el(
    "div.figures",
    { role: "group", "aria-label": title, tabindex: heads.length > 3 && 0 },
    table,
  );
}

/** @param {Child} title @param {Child[]} tools */
export function bar(title, ...tools) {
  const home = el("a.home", { href: "#/", "data-spot": "home", "aria-label": "Rummy" }, "Rummy");
  return el(
    "header.bar",
    {},
    home,
    el("h1", {}, title || el("span.unseen", {}, "Rummy")),
    el("div.row", {}, tools),
  );
}

/** @param {Child[]} children */
export const banner = (...children) => el("p.banner", { role: "alert" }, children);

/** A form that shows why `submit` failed, and keeps what was typed. @param {() => unknown} submit @param {Child[]} children */
export function form(submit, ...children) {
  const problem = el("p.problem", { role: "alert" });
  const node = el("form", {}, children, problem);
  let isBusy = false;
  node.onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    problem.textContent = "";
    try {
      await submit();
    } catch (error) {
      problem.textContent = reasonOf(error);
      problem.scrollIntoView({ block: "nearest" });
    }
    isBusy = false;
  };
  // A browser cannot point at a bad field that is folded away.
  node.addEventListener(
    "invalid",
    ({ target }) => target instanceof Element && unfold(target),
    true,
  );
  return node;
}

/** Opens every fold that hides an element. @param {Element} node */
export function unfold(node) {
  const fold = node.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}

/** @param {string} title @param {Child[]} content */
export const folded = (title, ...content) => el("details", {}, el("summary", {}, title), content);
