// The fields for a game's options.

import { labelled, select } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { titled } from "../kit/words.js";

/** @param {Value} value */
const inWords = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** The game's own choices, and then a fold for each subject. Those in `opened` stay open.
 * @param {Field[]} fields @param {(field: Field) => Node[]} draw @param {Set<string>} opened */
export function bySubject(fields, draw, opened) {
  const subjects = [...new Set(fields.map(({ subject }) => subject))];
  return subjects.flatMap((subject) => {
    const drawn = fields.filter((field) => field.subject === subject).flatMap(draw);
    if (!subject) return drawn;
    const fold = el("details", { open: opened.has(subject) }, el("summary", {}, subject), drawn);
    fold.ontoggle = () => (fold.open ? opened.add(subject) : opened.delete(subject));
    return [fold];
  });
}

/** @param {Field} field @param {Value} current @param {(value: Value) => unknown} change */
export function optionField({ name, choices, says, limits, note }, current, change) {
  const aside = el("p.aside");
  /** @param {Value} given */
  function explain(given) {
    const rule =
      choices.find(({ value }) => String(value) === String(given))?.says ??
      says.replace("{}", String(given) || "…");
    aside.textContent = [rule, note].filter(Boolean).join(" ");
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
