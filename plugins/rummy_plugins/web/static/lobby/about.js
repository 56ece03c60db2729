// A table's rules in words: how they differ from the game's, all of them, and their file.

import { folded, link } from "../kit/controls.js";
import { el } from "../kit/dom.js";
import { titled } from "../kit/words.js";

const [LONGEST_LIST, SHOWN_OF_A_LONG_LIST] = [8, 5];

/** @param {string[]} sentences */
const drawSentences = (sentences) =>
  el(
    "ul.sentences",
    {},
    sentences.map((sentence) => el("li", {}, sentence)),
  );

/** @param {Difference[]} differences */
export const drawDifferences = (differences) =>
  differences.map((difference) => el("div.differences", {}, drawDifference(difference)));

/** @param {Difference} difference */
function drawDifference({ game, starts_from, sentences }) {
  const [subject, start] = [game ? titled(game) : "this table", titled(starts_from)];
  if (!sentences.length) return el("p", {}, `${subject} is played as ${start} is.`);
  const shown = sentences.length > LONGEST_LIST ? SHOWN_OF_A_LONG_LIST : sentences.length;
  const rest = sentences.slice(shown);
  return [
    el("h3", {}, `How ${subject} differs from ${start}`),
    drawSentences(sentences.slice(0, shown)),
    rest.length > 0 && folded(`${rest.length} more differences`, drawSentences(rest)),
  ];
}

/** @param {About} about */
export const drawRules = ({ rules }) =>
  rules.map(({ heading, sentences }) => [
    heading && el("h3", {}, heading),
    drawSentences(sentences),
  ]);

/** @param {About} about */
export function drawDownload({ file }) {
  if (!file) return null;
  const address = `data:text/plain;charset=utf-8,${encodeURIComponent(file.text)}`;
  const download = link(`Download ${file.name}`, address, { download: file.name });
  download.classList.add("wide");
  return download;
}
