// A player's preferences. Each is off until asked for.

import { keep, recall } from "./storage.js";

/** @typedef {"four-colours" | "sounds" | "notifications"} Setting */

/** @param {Setting} name */
export const isOn = (name) => recall(name) === true;

/** @param {Setting} name @param {boolean} value */
export function set(name, value) {
  keep(name, value);
  applySettings();
}

export function applySettings() {
  document.body.classList.toggle("four-colours", isOn("four-colours"));
}
