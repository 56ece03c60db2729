// Small turns of phrase.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

/** A game's, a variant's or an option's name, as a heading. @param {string} name */
export const titled = (name) => capital(name.replaceAll("-", " ").replace(/([a-z])(\d)/, "$1 $2"));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** In its largest unit, rounded down, as in "3 days". @param {number} minutes */
export function spanOf(minutes) {
  if (minutes >= 1440) return counted(Math.floor(minutes / 1440), "day");
  if (minutes >= 60) return counted(Math.floor(minutes / 60), "hour");
  return minutes >= 1 ? counted(Math.floor(minutes), "minute") : "under a minute";
}

/** @param {Setup} setup */
export const timeAllowed = ({ move_minutes = 0 }) => `Each move may take ${spanOf(move_minutes)}.`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number[]} seats @param {(string | null)[]} players */
export const namesAt = (seats, players) =>
  listed(seats.map((seat) => players[seat - 1] ?? "an empty seat"));

/** @param {Pick<Scene, "awaited" | "players">} table */
export const waitingFor = ({ awaited, players }) =>
  awaited.length ? `Waiting for ${namesAt(awaited, players)}` : "Dealing";

/** @param {{title: string, practice: boolean}} table */
export const titleOf = ({ title, practice }) => titled(title) + (practice ? ", practice" : "");
