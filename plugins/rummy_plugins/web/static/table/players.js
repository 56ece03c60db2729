// Who is at the table: their scores and cards, who deals, who is on turn and who sits out.

import { cardsIn } from "../cards/cards.js";
import { drawBacks, isFaceDown, placeOf } from "../cards/zones.js";
import { el } from "../kit/dom.js";
import { counted } from "../kit/words.js";

/** @param {Seated} seated @param {number} one @param {number} other */
export const arePartners = ({ sides }, one, other) =>
  one !== other && sides.some((side) => side.includes(one) && side.includes(other));

/** @param {Dealt} scene @param {Child} clock */
export function drawPlayers(scene, clock) {
  const { players, table } = scene;
  const marksCards = table.zones.some(({ groups }) =>
    groups.some(({ by = [], owner }) => owner || new Set(by).size > 1),
  );
  const chips = players.map((_, at) => drawPlayer(scene, at + 1, marksCards));
  return el(
    "section.company",
    { "aria-label": "Players" },
    el(`ol.players.${players.length > 4 ? "many" : ""}`, {}, chips),
    drawFacts(table, clock),
  );
}

/** Several scores at once are each named here. @param {Table} table @param {Child} [clock] */
export function drawFacts({ facts, scores }, clock) {
  const columns = scores.map(({ label, points }) => `${label}: ${points.join("–")}`);
  const told = scores.length > 1 ? [...columns, ...facts] : facts;
  return el(
    "p.facts",
    {},
    told.map((fact) => el("span", {}, fact)),
    clock,
  );
}

/** @param {Scene} scene @param {number} seat */
function whyAway({ retired, stand_ins, out, absent }, seat) {
  if (retired.includes(seat)) return "resigned";
  if (stand_ins.includes(seat)) return "bot plays";
  if (out.includes(seat)) return "out";
  return absent.includes(seat) && "sits out";
}

/** @param {Dealt} scene @param {number} seat @param {boolean} marksCards */
function drawPlayer(scene, seat, marksCards) {
  const { players, table, awaited, absent, dealer } = scene;
  const zone = table.zones.find((each) => each.kind === "hand" && each.seat === seat);
  const count = zone && seat !== scene.seat && isFaceDown(zone) ? cardsIn(zone).length : null;
  const [isOnTurn, sitsOut] = [awaited.includes(seat), absent.includes(seat)];
  const roles = [
    seat === scene.seat && "you",
    arePartners(scene, seat, scene.seat) && "partner",
    whyAway(scene, seat),
  ].filter(Boolean);
  const cards = zone &&
    count !== null && [
      el("span.held", { "data-place": placeOf(zone), "data-hidden": count }, drawBacks(count)),
      el("span", { role: "img", "aria-label": counted(count, "card") }, count),
    ];
  return el(
    `li.player.${isOnTurn ? "on-turn" : ""}.${sitsOut ? "sits-out" : ""}`,
    { "data-by": marksCards && seat },
    el("span.line", {}, el("bdi", { title: players[seat - 1] }, players[seat - 1])),
    el(
      "span.line.quiet",
      {},
      cards,
      el("b", {}, table.scores.map(({ points }) => points[seat - 1]).join("·")),
    ),
    roles.length > 0 &&
      el("span.role", {}, roles[0], roles[1] && el("span.more", {}, `, ${roles[1]}`)),
    seat === dealer &&
      el("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
    isOnTurn && el("span.unseen", {}, "on turn"),
  );
}

/** The seats of a table that has not started. @param {Seated} seated @param {number} own @param {(seat: number) => Child} [offer] */
export function drawSeats(seated, own, offer) {
  const seats = seated.players.map((name, at) => {
    const role =
      at + 1 === own
        ? name
          ? "you"
          : "for you"
        : arePartners(seated, at + 1, own) && "your partner";
    const who = name === null ? el("span.quiet", {}, "Empty") : el("bdi", {}, name);
    return el(
      "li",
      {},
      el("span", {}, who, " ", role && el("span.tag", {}, role)),
      name === null && offer?.(at + 1),
    );
  });
  return el("ol.seats", { "aria-label": "Seats" }, seats);
}
