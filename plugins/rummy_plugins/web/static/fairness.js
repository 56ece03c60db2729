// This browser's part in fair deals: a phrase that it makes up once it has seen the commitment.

const keyOf = (id) => `rummy.deal.${id}`;

export function remembered(id) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(id)));
  } catch {
    return null;
  }
}

// The same phrase again if the first did not arrive, but never for another commitment.
export function phraseFor({ id, commitment }) {
  const earlier = remembered(id);
  if (earlier?.commitment === commitment) return earlier.phrase;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const phrase = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!earlier) localStorage.setItem(keyOf(id), JSON.stringify({ commitment, phrase }));
  } catch {
    // Without storage the phrase still counts; the audit page says that it cannot recall it.
  }
  return phrase;
}
