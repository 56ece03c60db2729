// This browser's part in fair deals: a phrase that it makes up once it has seen the commitment.

import { call } from "./api.js";

const keyOf = (id) => `rummy.deal.${id}`;

export function remembered(id) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(id)));
  } catch {
    return null;
  }
}

function remember(id, note) {
  try {
    localStorage.setItem(keyOf(id), JSON.stringify(note));
  } catch {
    // Without storage the phrase still counts; the audit page says that it cannot recall it.
  }
}

function newPhrase() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const owesPhrase = (table) => table.stage === "phrase" && table.awaited.includes(table.seat);

// A phrase that did not arrive is sent again, but never for another commitment.
export async function sendPhrase({ id, seq, commitment }) {
  const note = remembered(id) ?? { commitment, phrase: newPhrase() };
  if (note.commitment !== commitment) throw new Error("the server has changed its commitment");
  remember(id, note);
  const scene = await call(`tables/${id}/phrase`, { seq, text: note.phrase });
  remember(id, { ...note, wasAccepted: true });
  return scene;
}
