// What this browser keeps between visits. Without storage it is kept until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {string} key @returns {T | null} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`rummy.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`rummy.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}
