// The first page: a game in one tap, the visitor's games, and the gallery.

import { drawFan } from "../cards/cards.js";
import { call, openLesson, openTable } from "../kit/api.js";
import { banner, bar, button, form, link } from "../kit/controls.js";
import { dialog, explained } from "../kit/dialogs.js";
import { el, fill } from "../kit/dom.js";
import { drawRealCards } from "../pad/my_pads.js";
import { isOverdue } from "../table/absence.js";
import { sendPhrase } from "../table/fairness.js";
import { callOf } from "../table/notices.js";
import { usualBot } from "./choices.js";
import { drawGallery } from "./gallery.js";
import { codeForm } from "./invite.js";
import { drawMyGames } from "./my_games.js";

const [REFRESH_MS, HIDDEN_REFRESH_MS] = [4000, 30_000];

/** @type {Page} */
export async function showHome(page, signal) {
  const [top, trouble, games] = [el("div"), el("div"), el("div")];
  /** @type {Home | undefined} */
  let drawn;
  let listed = "";

  async function refresh() {
    /** @type {Home} */
    const home = await call("home");
    if (signal.aborted) return;
    showStale(false);
    if (home.name !== drawn?.name) fill(top, bar("", link(home.name ?? "Log in", "#/account")));
    const listing = JSON.stringify([home.tables, home.put_away, home.tables.map(isOverdue)]);
    if (listing !== listed)
      fill(games, home.tables.length + home.put_away > 0 && drawMyGames(home, refresh));
    listed = listing;
    drawn = home;
    const waiting = home.tables.filter(callOf).length;
    document.title = waiting ? `(${waiting}) Your turn · Rummy` : "Rummy";
    // One that fails is tried again at the next refresh.
    Promise.allSettled(
      home.tables
        .filter((table) => table.owes_phrase)
        .map(({ id }) => call(`tables/${id}`).then(sendPhrase)),
    );
  }

  /** @param {boolean} isStale */
  function showStale(isStale) {
    if (isStale !== trouble.hasChildNodes())
      fill(
        trouble,
        isStale && banner("The server cannot be reached, so My games may be out of date."),
      );
  }

  /** @type {[Form, OwnGames, {pads: ListedPad[]}, void]} */
  const [offer, own, { pads }] = await Promise.all([
    call("form"),
    call("own-games"),
    call("pads"),
    refresh(),
  ]);
  const company = el("div", {}, drawFriends(offer), drawRealCards(offer.games, own, pads));
  const side = el("div", {}, drawQuickStart(offer), games);
  fill(page, top, trouble, el("div.lobby", {}, side, drawGallery(offer.games, own), company));
  if (signal.aborted) return;
  const check = () => refresh().catch(() => showStale(true));
  const timers = [
    setInterval(() => document.hidden || check(), REFRESH_MS),
    setInterval(() => document.hidden && check(), HIDDEN_REFRESH_MS),
  ];
  signal.addEventListener("abort", () => timers.forEach(clearInterval));
  for (const name of ["online", "offline", "focus"]) addEventListener(name, check, { signal });
}

/** @param {Form} offer */
function drawQuickStart(offer) {
  const { game, seats } = offer;
  const others = Array(seats[0] - 1).fill(usualBot(offer));
  const cover = el("div.cover", { "aria-hidden": "true" }, drawFan(["Ts", "Jh", "Qc", "Kd", "As"]));
  const start = form(
    () => openTable("tables", { game, others }),
    el("button.primary.wide", {}, `Play ${game}`),
  );
  return el(
    "section.panel.quick",
    { "aria-label": "Quick start" },
    cover,
    start,
    el(
      "div.ways",
      {},
      button("Teach me", () => explained(openLesson("tables", { game, others }))),
      button("I have a code", () => dialog("Join a friend", () => codeForm())),
    ),
    el("p.quiet", {}, "Against a bot, with no sign-up. Every deal is provably fair."),
  );
}

/** @param {Form} offer */
function drawFriends({ game }) {
  const invite = link("Invite a friend", `#/new/${game}/friend`);
  invite.classList.add("wide");
  return el("section.panel", {}, el("h2", {}, "Play with friends"), invite, codeForm());
}
