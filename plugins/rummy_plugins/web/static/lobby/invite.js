// The page that an invite opens. Opening it takes no seat; the button does.

import { drawPrimer } from "../cards/cards.js";
import { call, openTable } from "../kit/api.js";
import { bar, folded, form, labelled } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { timeAllowed, titled } from "../kit/words.js";
import { drawSeats } from "../table/players.js";
import { drawDifferences, drawDownload, drawRules } from "./about.js";
import { accountForm } from "./account.js";

/** @type {Page} */
export async function showInvite(page, _signal, code = "") {
  /** @type {[Invite, Home]} */
  const [invite, home] = await Promise.all([call("invite", { code }), call("home")]);
  const { id, title, players, about } = invite;
  if (id) return location.replace(`#/table/${id}`);
  const join = () => openTable("join", { code }, true);
  const seat = home.name
    ? form(join, el("button.primary.wide", {}, "Take a seat"))
    : [
        el("p.quiet", {}, "Make a player or log in, to take a seat."),
        accountForm(() => join().catch(() => location.reload()), true),
      ];
  fill(
    page,
    bar("Invite"),
    el(
      "section.panel.narrow",
      {},
      el("h2", {}, el("bdi", {}, players[invite.host - 1]), ` invites you to ${titled(title)}`),
      el("p.quiet", {}, about.summary),
      el("p", {}, timeAllowed(invite.setup)),
      drawDifferences(about.differences),
      folded("How to play", drawPrimer(about.primer)),
      folded("All the rules", drawRules(about)),
      drawDownload(about),
      drawSeats(invite, invite.seat),
      seat,
    ),
  );
}

/** It takes a whole link too. */
export function codeForm() {
  const code = el("input", { required: true, autocomplete: "off", autocapitalize: "characters" });
  function open() {
    const last = code.value.split("/").findLast((part) => part.trim()) ?? "";
    location.hash = `#/join/${last.replace(/\W/g, "")}`;
  }
  return form(open, labelled("Invite code", code), el("button.wide", {}, "Find the game"));
}
