// The page that an invite link opens. Opening it takes no seat; the button does.

import { accountForm } from "./account.js";
import { call } from "./api.js";
import { bar, el, fill, form } from "./dom.js";
import { seatList } from "./stages.js";

export async function showInvite(page, signal, code = "") {
  const [{ id, title, players, setup }, home] = await Promise.all([call("invite", { code }), call("home")]);
  if (id) return location.replace(`#/table/${id}`);
  const house = Object.entries(setup.rules).map(([name, value]) => `${name} ${value}`);
  async function join() {
    location.replace(`#/table/${(await call("join", { code })).id}`);
  }
  fill(
    page,
    bar("Invite"),
    el(
      "section.panel.narrow",
      {},
      el("h2", {}, el("bdi", {}, players[0]), ` invites you to ${title}`),
      house.length > 0 && el("p", {}, `House rules: ${house.join(", ")}.`),
      seatList(players),
      home.name
        ? form(join, el("button.primary.wide", {}, "Take a seat"))
        : [el("p.quiet", {}, "Make a player or log in, to take a seat."), accountForm(() => join().catch(() => location.reload()), true)],
    ),
  );
}
