// The field for one of a game's options.

import { labelled, select } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { titled } from "../kit/words.js";

/** @param {Value} value */
const inWords = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** @param {Field} field @param {Value} current @param {(value: Value) => unknown} change */
export function optionField({ name, choices, says, limits }, current, change) {
  const aside = el("p.aside");
  /** @param {Value} given */
  function explain(given) {
    aside.textContent =
      choices.find(({ value }) => value === given)?.says ??
      says.replace("{}", String(given) || "…");
  }
  /** @param {Value} given */
  function set(given) {
    explain(given);
    change(given);
  }
  explain(current);
  if (!says)
    return [
      labelled(
        titled(name),
        select(
          choices.map(({ value }) => [value, inWords(value)]),
          current,
          set,
        ),
      ),
      aside,
    ];
  const input = el("input", {
    value: String(current),
    required: true,
    ...(limits && { type: "number", min: limits[0], max: limits[1] }),
  });
  input.oninput = () => set(limits && input.value ? Number(input.value) : input.value);
  return [labelled(titled(name), input), aside];
}
