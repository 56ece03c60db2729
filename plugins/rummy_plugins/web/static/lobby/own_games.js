// Naming and keeping a game of one's own, and uploading, downloading and deleting one.

import { call, Refusal, reasonOf } from "../kit/api.js";
import { button, form, labelled, link } from "../kit/controls.js";
import { confirm, dialog } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { titled } from "../kit/words.js";

const NAME_IS_TAKEN = 409;

/** A name as a file can have it: "Zoë's Rummy" is zoes-rummy. @param {string} typed */
const plainName = (typed) =>
  typed
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");

/** Goes to the game once it is kept, and asks before it replaces another.
 * @param {string} path @param {object} body */
async function keep(path, body, company = "") {
  /** @param {boolean} replace */
  async function send(replace) {
    /** @type {{name: string}} */
    const { name } = await call(path, { ...body, replace });
    const address = ["#/own", name, company].filter(Boolean).join("/");
    if (location.hash === address) location.reload();
    else location.hash = address;
  }
  try {
    await send(false);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === NAME_IS_TAKEN)) throw error;
    confirm("Replace your game?", reasonOf(error), "Replace it", () => send(true));
  }
}

/** @param {import("./choices.js").Choices} choices @param {Editable} [file] The one being edited. */
export function askName(choices, file) {
  const name = el("input", { required: true, maxlength: 40, value: file && titled(file.name) });
  const summary = el("input", { maxlength: 200, value: file?.summary });
  const filename = el("p.aside");
  // `titled` puts a space before a digit, which must not rename a game.
  const chosen = () =>
    file && name.value === titled(file.name) ? file.name : plainName(name.value);
  name.oninput = () => {
    filename.textContent = `Its file is ${chosen() || "…"}.toml`;
  };
  name.dispatchEvent(new Event("input"));
  const seats = new Set(file?.seats);
  const submit = () =>
    keep(
      "own-games",
      { ...choices.draft, name: chosen(), summary: summary.value, seats: [...seats] },
      choices.others.includes(null) ? "friend" : "",
    );
  const counts = [...new Set([...choices.offer.possible_seats, ...seats])].sort((a, b) => a - b);
  dialog(file ? "Save your changes" : "Keep these rules", () =>
    form(
      submit,
      labelled("Name", name),
      filename,
      labelled("Summary", summary),
      el("p.aside", {}, "A line for your guests, if you like."),
      counts.length > 1 && drawSeatPicker(counts, seats),
      el("button.primary.wide", {}, "Keep it"),
    ),
  );
}

/** @param {number[]} counts @param {Set<number>} picked The first is the usual number. */
function drawSeatPicker(counts, picked) {
  const boxes = counts.map((count) => {
    const onchange = () => picked.delete(count) || picked.add(count);
    const box = el("input", { type: "checkbox", checked: picked.has(count), onchange });
    return el("label.pill", {}, box, count);
  });
  return [
    el(
      "div.field",
      { role: "group", "aria-label": "Numbers of players" },
      el("span", {}, "Players"),
      el("div.row", {}, boxes),
    ),
    el("p.aside", {}, "With none picked, it is for the usual numbers that these rules allow."),
  ];
}

/** @param {number} mostBytes */
export function uploader(mostBytes) {
  const problem = el("p.problem", { role: "alert" });
  const picker = el("input", { type: "file", hidden: true });
  /** @param {File} file */
  async function upload(file) {
    if (file.size > mostBytes)
      throw new Error(`a game's file may have ${mostBytes.toLocaleString("en")} bytes`);
    const text = await file.text();
    if (text.includes("\uFFFD")) throw new Error("that is not UTF-8 text; save the file as UTF-8");
    await keep("own-games/upload", { text, label: `In ${file.name.slice(0, 100)}` });
  }
  picker.onchange = async () => {
    const file = picker.files?.[0];
    problem.textContent = "";
    if (file) problem.textContent = await upload(file).then(() => "", reasonOf);
    // Or else the same file, once mended, could not be chosen again.
    picker.value = "";
  };
  return el(
    "div.upload",
    {},
    picker,
    button("Upload a game's file", () => picker.click(), "wide"),
    problem,
  );
}

/** @param {string} name */
export function drawOwnTools(name) {
  async function remove() {
    await call(`own-games/${name}/delete`, {});
    location.replace("#/");
  }
  const ask = () =>
    confirm(
      `Delete ${titled(name)}?`,
      "Tables that play it go on as they are.",
      "Delete it",
      remove,
    );
  return el(
    "div.ways",
    {},
    link("Edit", `#/edit/${name}`),
    link("Download", `api/own-games/${name}/file`, { download: true }),
    button("Delete", ask),
  );
}
