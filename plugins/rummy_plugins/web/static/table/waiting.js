// A table before its first deal: the invite, the seats, and the shuffle.

import { call } from "../kit/api.js";
import { button, link } from "../kit/controls.js";
import { confirm, dialog, explained } from "../kit/dialogs.js";
import { el } from "../kit/dom.js";
import { drawShared } from "../kit/sharing.js";
import { capital, listed, timeAllowed, waitingFor } from "../kit/words.js";
import { drawCommitment } from "./fairness.js";
import { drawSeats } from "./players.js";

/** @param {Scene} scene @param {string | null} publicUrl */
export function drawWaiting(scene, publicUrl) {
  if (scene.stage === "closed") return [el("h2", {}, whyClosed(scene)), link("My games", "#/")];
  return scene.invite ? drawSeating(scene, scene.invite, publicUrl) : drawShuffling(scene);
}

/** @param {Scene} scene */
const whyClosed = ({ declined_by }) =>
  declined_by ? `${declined_by} declined the rematch` : "This table was closed";

/** @param {string} id @param {"close" | "leave"} way */
async function goHome(id, way) {
  await call(`tables/${id}/${way}`, { before_deal: true });
  location.hash = "#/";
}

/** @param {string} id */
const closer = (id) =>
  button("Close the table", () =>
    confirm("Close this table?", "Nobody has been dealt a card, so nobody loses.", "Close it", () =>
      goHome(id, "close"),
    ),
  );

/** @param {Scene} scene @param {string} invite @param {string | null} publicUrl */
function drawSeating(scene, invite, publicUrl) {
  const { id, seat, players, setup, host, asked } = scene;
  const isHost = seat === host;
  // Phrases start from the first seat, so at a rematch this player's may have to wait.
  const advice =
    players[setup.seat - 1] === null
      ? "Keep this page or My games open, as the deal waits for your browser."
      : "You need not wait here. The game will be in My games.";
  const offer = (/** @type {number} */ empty) =>
    isHost &&
    button("Give to a bot", () => explained(chooseBot(scene, empty)), "", {
      "data-spot": `bot ${empty}`,
    });
  return [
    el("h2", {}, asked.length ? "Waiting for the rematch" : "Waiting for friends"),
    asked.length > 0 &&
      el("p", {}, `${listed(asked)} will see your offer at the last table, and in My games.`),
    drawSeats(scene, seat, offer),
    drawInvite(id, invite, publicUrl),
    el("p", {}, timeAllowed(setup)),
    el("p.quiet", {}, advice),
    isHost ? closer(id) : button("Leave my seat", () => explained(goHome(id, "leave"))),
  ];
}

/** @param {string} id @param {string} invite @param {string | null} publicUrl */
function drawInvite(id, invite, publicUrl) {
  const address = new URL(`#/join/${invite}`, publicUrl ?? location.href);
  const code = el("code.invite", {}, invite.replace(/.{5}/, "$&-"));
  const advice = ["Friends can scan this, open the link, or type the code ", code, "."];
  return drawShared("Invite link", address, `api/tables/${id}/qr`, advice);
}

/** @param {Scene} scene @param {number} seat */
async function chooseBot({ id }, seat) {
  /** @type {{bots: Choice[]}} */
  const { bots } = await call(`tables/${id}/bots`);
  dialog(`Who takes seat ${seat}?`, (close) =>
    bots.map(({ value, says }) => {
      function onclick() {
        close();
        explained(call(`tables/${id}/bot`, { seat, bot: value }));
      }
      return el(
        "button.reading",
        { type: "button", onclick },
        el("strong", {}, capital(value)),
        el("span.quiet", {}, says),
      );
    }),
  );
}

/** @param {Scene} scene */
function drawShuffling(scene) {
  return [
    el("h2", {}, "Shuffling"),
    el("p", {}, `${waitingFor(scene)}.`),
    el(
      "p.quiet",
      {},
      "Each player's browser adds a phrase when it opens the site, and the deals come from them all.",
    ),
    el("details", {}, el("summary", {}, "Fair deals"), drawCommitment(scene)),
    closer(scene.id),
  ];
}
