// The audit of a finished game, and this browser's own check of it.

import { call } from "../kit/api.js";
import { link } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { capital, sentence } from "../kit/words.js";
import { remembered } from "../table/fairness.js";
import { working } from "./common.js";

/** @param {string} id @param {Audit} audit @returns {Check} */
function ownCheck(id, audit) {
  const kept = remembered(id);
  if (!kept) return { status: "unchecked", detail: "this browser has no note of the game's start" };
  if (kept.commitment !== audit.commitment) {
    return { status: "failed", detail: "the log does not have the commitment that it saw" };
  }
  if (audit.phrases.includes(kept.phrase)) {
    return {
      status: "passed",
      detail: "the log has the commitment that it saw and the phrase that it added",
    };
  }
  if (kept.wasAccepted)
    return { status: "failed", detail: "the log lacks the phrase that it added" };
  const detail =
    "its phrase was refused, which is right only if your seat was also open in another browser";
  return { status: "unchecked", detail };
}

/** @type {Page} */
export async function showAudit(page, _signal, id) {
  const top = working(page, "Audit", link("Result", `#/table/${id}`));
  /** @type {Audit} */
  const audit = await call(`tables/${id}/audit`);
  const checks = Object.entries({ ...audit.checks, "this browser": ownCheck(id, audit) });
  const hasFailed = audit.problem || checks.some(([, check]) => check.status === "failed");
  const rows = checks.map(([name, { status, detail }]) =>
    el(
      "li",
      {},
      el(`span.tag.${status}`, {}, status),
      " ",
      el("strong", {}, capital(name)),
      `: ${detail}.`,
    ),
  );
  const fact = (/** @type {string} */ name, /** @type {string} */ value) =>
    el("p", {}, `${name}: `, el("code", {}, value));
  const panel = el(
    "section.panel.narrow",
    {},
    el("h2", {}, hasFailed ? "The audit failed" : "The audit passed"),
    audit.problem && el("p.problem", {}, sentence(audit.problem)),
    el("ul.findings.checks", {}, rows),
    audit.notes.map((note) => el("p", {}, sentence(note))),
    fact("Commitment", audit.commitment),
    audit.phrases.map((phrase) => fact("Phrase", phrase)),
    fact("Secret", audit.secret),
    el("p.quiet", {}, "The server made this audit. To rely on nobody, download the log and run:"),
    el("p", {}, el("code", {}, `rummy audit FILE --bots --expect ${audit.receipt}`)),
    link("Download log", `api/tables/${id}/download/log`, { download: true }),
  );
  fill(page, top, panel);
}
