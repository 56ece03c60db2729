// This browser's part in fair deals: a phrase that it makes up once it has seen the commitment.

import { call } from "../kit/api.js";
import { el } from "../kit/dom.js";
import { keep, recall } from "../kit/storage.js";

/** @param {string} id @returns {{commitment: string, phrase: string, wasAccepted?: boolean} | null} */
export const remembered = (id) => recall(`deal.${id}`);

function newPhrase() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A phrase that did not arrive is sent again, but never for another commitment. @param {Scene} scene */
export async function sendPhrase({ id, seq, commitment }) {
  const note = remembered(id) ?? { commitment, phrase: newPhrase() };
  if (note.commitment !== commitment) throw new Error("the server has changed its commitment");
  keep(`deal.${id}`, note);
  await call(`tables/${id}/phrase`, { seq, text: note.phrase });
  keep(`deal.${id}`, { ...note, wasAccepted: true });
}

/** @param {Scene} scene */
export function drawCommitment({ id, commitment }) {
  const phrase = remembered(id)?.phrase;
  return [
    el("p", {}, "The server has committed to its secret: ", el("code", {}, commitment)),
    phrase && el("p", {}, "This browser then added its own phrase: ", el("code", {}, phrase)),
  ];
}
