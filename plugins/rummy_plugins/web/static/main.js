// Shows the page that the address names.

import { Refusal, reasonOf } from "./kit/api.js";
import { bar, button, link } from "./kit/controls.js";
import { el, fill, find, rest, say } from "./kit/dom.js";
import { applySettings } from "./kit/settings.js";
import { accountForm, showAccount } from "./lobby/account.js";
import { showHome } from "./lobby/home.js";
import { codeForm, showInvite } from "./lobby/invite.js";
import { showEditor, showOwnGame, showSetup } from "./lobby/setup.js";
import { showPad, watchPad } from "./pad/page.js";
import { showAnalysis } from "./study/analysis.js";
import { showAudit } from "./study/audit.js";
import { showDrill } from "./study/drill.js";
import { showProgress } from "./study/progress.js";
import { showReplay } from "./study/replay.js";
import { showReview } from "./study/review.js";
import { showStandings } from "./study/standings.js";
import { showTable } from "./table/page.js";

/** @type {Record<string, Page>} */
const PAGES = {
  new: showSetup,
  own: showOwnGame,
  edit: showEditor,
  account: showAccount,
  join: showInvite,
  table: showTable,
  replay: showReplay,
  review: showReview,
  audit: showAudit,
  analysis: showAnalysis,
  progress: showProgress,
  drill: showDrill,
  pad: showPad,
  watch: watchPad,
  standings: showStandings,
};

/** What a page may be refused for lack of. @type {Record<string, string>} */
const THINGS = { own: "that game", edit: "that game", pad: "that sheet" };

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const [name, ...parts] = location.hash.replace(/^#\/?/, "").split("/");
  const page = el("div");
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.title = "Rummy";
  say("");
  fill(find("#page"), page);
  scrollTo(0, 0);
  try {
    const show = Object.hasOwn(PAGES, name) ? PAGES[name] : showHome;
    await show(page, visit.signal, ...parts.map((part) => part.replace(/%20|[^\w-]/g, "")));
  } catch (error) {
    fill(page, bar(""), drawFailure(error, name));
  }
  rest(page);
}

/** @param {unknown} error @param {string} pageName */
function drawFailure(error, pageName) {
  const isInvite = pageName === "join";
  const thing = THINGS[pageName] ?? "a seat there";
  const loginHelps = error instanceof Refusal && error.loginHelps;
  return el(
    "section.panel.narrow",
    {},
    el("p.problem", { role: "alert" }, reasonOf(error)),
    loginHelps && [
      el("h2", {}, pageName === "standings" ? "Log in" : `If ${thing} is yours, log in`),
      accountForm(route),
    ],
    isInvite && !loginHelps && codeForm(),
    el("div.row.after", {}, link("My games", "#/"), button("Try again", route)),
  );
}

applySettings();
addEventListener("hashchange", route);
route();
