// The games to choose from: the visitor's own, and then the server's.

import { drawFan } from "../cards/cards.js";
import { el } from "../kit/dom.js";
import { titled } from "../kit/words.js";
import { uploader } from "./own_games.js";

// Sets, which are melds in every game.
const COVERS = ["7c 7d 7h", "Qs Qh Qc", "5d 5s 5h", "Ah Ac Ad", "Kc Kd Ks", "9h 9s 9d", "Js Jd Jc"];
const ADVICE = "Start from any game, change its rules, and keep it under a name of your own.";

/** @param {Choice[]} games @param {OwnGames} own */
export function drawGallery(games, own) {
  const served = [
    el("h2", {}, "Choose a game"),
    el(
      "ul",
      {},
      games.map(({ value, says }, at) => drawTile("new", value, says, at)),
    ),
  ];
  const tiles = own.games.map(({ name, summary, starts_from }, at) =>
    drawTile("own", name, summary || `${titled(starts_from)}, with rules of its own.`, at + 3),
  );
  const kept = [
    el("h2", {}, "Your own games"),
    tiles.length ? el("ul", {}, tiles) : el("p.quiet", {}, ADVICE),
    uploader(own.most_bytes),
  ];
  return el("section.panel.gallery", {}, tiles.length ? [kept, served] : [served, kept]);
}

/** @param {string} page @param {string} name @param {string} says @param {number} at */
function drawTile(page, name, says, at) {
  const cards = COVERS[at % COVERS.length].split(" ");
  return el(
    "li",
    {},
    el(
      "a.tile",
      { href: `#/${page}/${name}` },
      el("span", { "aria-hidden": "true" }, drawFan(cards)),
      el("span", {}, el("strong", {}, titled(name)), el("span.quiet", {}, says)),
    ),
  );
}
