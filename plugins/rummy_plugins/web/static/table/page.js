// A live table: it follows the server's scenes, and sends the player's answers.

import { spoken, withWildCards } from "../cards/cards.js";
import { fit, fitHand } from "../cards/fit.js";
import { animate, survey } from "../cards/motion.js";
import { tap } from "../cards/sounds.js";
import { call, follow, reasonOf } from "../kit/api.js";
import { banner, bar, button, link } from "../kit/controls.js";
import { all, el, fill, find, onKeys, say, spot } from "../kit/dom.js";
import { sentence, titled } from "../kit/words.js";
import { clockWords, drawClock, isOverdue } from "./absence.js";
import { drawBoard, light } from "./board.js";
import { drawMessage, drawMoves, drawOwnHand, drawTools } from "./dock.js";
import { followPress } from "./dragging.js";
import { sendPhrase } from "./fairness.js";
import { isTaught } from "./guide.js";
import { press } from "./keys.js";
import { drawMenus, drawScore } from "./menu.js";
import { notify } from "./notices.js";
import { drawPlayers } from "./players.js";
import { drawEnding, drawShowdown } from "./results.js";
import { isSameTable, Seat } from "./seat.js";
import { drawWaiting } from "./waiting.js";

const [RETRY_MS, TICK_MS] = [2000, 1000];
const HAND_CARDS = { least: 28, roomy: 40, most: 88 };
const BOARD_CARDS = { least: 20, roomy: 30, most: 112 };

const reloadButton = () => button("Try again", () => location.reload());

/** A phone's table has no room for the variants, which Help lists. @param {Scene} scene */
function drawTitle(scene) {
  const [game, variants] = titled(scene.title).split(/(?= \()/);
  return [game, variants && el("span.variants", {}, variants), scene.practice && ", practice"];
}

/** @type {Page} */
export async function showTable(node, signal, id) {
  /** @type {Scene} */
  const scene = await call(`tables/${id}`);
  /** @type {Home | null} */
  const home = scene.invite ? await call("home") : null;
  if (!signal.aborted) new TablePage(node, signal, scene, home?.url ?? null).open();
}

export class TablePage {
  #node;
  #signal;
  #scene;
  #publicUrl;
  /** @type {Seat | undefined} */
  #seat;
  /** The scene on screen. @type {Scene | undefined} */
  #drawn;
  /** The scene for which a request is on its way. @type {Scene | undefined} */
  #busyWith;
  #remark = "";
  #refusal = "";
  #isOffline = false;
  // Under a finger nothing is redrawn, or the press would be lost.
  #isPressed = false;
  #isStale = false;
  #wasOverdue = false;
  /** The `seq` of the last scene for which a lesson was asked. */
  #taughtAt = 0;

  /** @param {HTMLElement} node @param {AbortSignal} signal @param {Scene} scene @param {string | null} publicUrl */
  constructor(node, signal, scene, publicUrl) {
    this.#node = node;
    this.#signal = signal;
    this.#scene = scene;
    this.#publicUrl = publicUrl;
  }

  open() {
    const signal = this.#signal;
    this.#show(this.#scene);
    follow(this.#scene.id, signal, {
      onScene: (scene) => this.#hear(scene),
      onDrop: () => this.#setTrouble(true, ""),
      onRefusal: (reason) => this.#setTrouble(false, reason),
    });
    onKeys(signal, (event) => Boolean(this.#seat && press(this.#node, this.#seat, event)));
    this.#node.addEventListener("pointerdown", (event) => this.#followPress(event));
    addEventListener("resize", () => this.#scene.stage === "play" && this.redraw(), { signal });
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  #tick() {
    if (isOverdue(this.#scene) !== this.#wasOverdue) this.redraw();
    for (const clock of all(".clock", this.#node)) clock.textContent = clockWords(this.#scene);
  }

  #startLesson() {
    this.#taughtAt = 0;
    this.#teach();
  }

  /** In a lesson, each of the player's turns starts with the coach's word. */
  #teach() {
    const scene = this.#scene;
    const isDue = scene.hints && scene.table?.prompt && !scene.table.is_draft;
    if (!isDue || !isTaught(scene) || this.#taughtAt === scene.seq) return;
    this.#taughtAt = scene.seq;
    this.#seat?.hint();
  }

  /** Runs one request at a time for each scene, and shows any refusal. @param {() => Promise<unknown>} request */
  async attempt(request) {
    const scene = this.#scene;
    if (this.#busyWith === scene) return;
    this.#busyWith = scene;
    await request().catch((error) => this.#scene === scene && this.remark(reasonOf(error)));
    if (this.#busyWith === scene) this.#busyWith = undefined;
  }

  /** @param {"move" | "ready"} kind @param {object} body */
  async answer(kind, body) {
    const before = this.#scene;
    /** @type {Scene} */
    const scene = await call(`tables/${before.id}/${kind}`, body);
    // A push may have overtaken this answer.
    if (this.#scene === before || (scene.seq > this.#scene.seq && this.#scene.stage !== "closed"))
      this.#show(scene);
  }

  async catchUp() {
    this.#hear(await call(`tables/${this.#scene.id}`));
  }

  /** @param {string} text @param {string} [focus] The spot that it points to. */
  remark(text, focus) {
    this.#remark = text;
    this.redraw();
    say(spoken(text));
    if (focus) spot(this.#node, focus)?.focus();
  }

  /** @param {Scene} scene */
  #hear(scene) {
    const wasOffline = this.#isOffline;
    const isOld = scene.seq < this.#scene.seq && scene.stage !== "closed";
    this.#isOffline = false;
    if (wasOffline) this.#remark = "";
    if (wasOffline || !(isOld || JSON.stringify(scene) === JSON.stringify(this.#scene)))
      this.#show(scene);
  }

  /** @param {boolean} isOffline @param {string} refusal */
  #setTrouble(isOffline, refusal) {
    if (isOffline && this.#isOffline) return;
    [this.#isOffline, this.#refusal] = [isOffline, refusal];
    this.redraw();
  }

  /** @param {Scene} scene */
  #show(scene) {
    if (this.#signal.aborted) return;
    const before = this.#drawn && this.#scene;
    if (!isSameTable(scene, this.#scene)) this.#remark = "";
    this.#scene = scene;
    const { table, story } = scene;
    if (!table) this.#seat = undefined;
    else if (this.#seat) this.#seat.lay({ ...scene, table });
    else this.#seat = new Seat(this, { ...scene, table });
    this.redraw();
    notify(scene, before);
    const news = scene.hand === before?.hand ? story.slice(before.story.length) : story.slice(-3);
    say(
      table
        ? spoken([...news, table.prompt].join(" "))
        : (all(".panel h2", this.#node)[0]?.textContent ?? ""),
    );
    this.#addPhrase(scene);
    this.#teach();
  }

  /** @param {Scene} scene */
  async #addPhrase(scene) {
    if (!scene.owes_phrase || scene !== this.#scene || this.#signal.aborted) return;
    await this.attempt(() => sendPhrase(scene));
    setTimeout(() => this.#addPhrase(scene), RETRY_MS);
  }

  /** @param {PointerEvent} event */
  async #followPress(event) {
    if (!this.#seat || this.#isPressed || event.button !== 0) return;
    this.#isPressed = true;
    const wasDrag = await followPress(this.#node, this.#seat, event);
    this.#isPressed = false;
    if (wasDrag || this.#isStale) this.redraw();
  }

  redraw() {
    const [node, scene, seat, before] = [this.#node, this.#scene, this.#seat, this.#drawn];
    if (this.#signal.aborted) return;
    this.#isStale = this.#isPressed;
    if (this.#isPressed) {
      if (seat && scene === before) light(node, seat);
      return;
    }
    const isPlaying = seat && scene.stage === "play" && !this.#refusal;
    const sightings = before?.stage === "play" && before.hand === scene.hand ? survey(node) : null;
    [this.#drawn, this.#wasOverdue] = [scene, isOverdue(scene)];
    node.className = isPlaying ? "table" : "";
    Object.assign(node.dataset, { stage: scene.stage, seq: scene.seq });
    fill(
      node,
      bar(
        drawTitle(scene),
        drawMenus(
          () => this.#scene,
          () => this.#startLesson(),
        ),
      ),
      this.#drawTrouble(),
      isPlaying ? this.#drawPlay(seat) : this.#drawPause(),
    );
    withWildCards(node, scene.table?.wild ?? []);
    if (scene.stage !== before?.stage) scrollTo(0, 0);
    if (!isPlaying) return;
    light(node, seat);
    fitHand(find(".own", node), HAND_CARDS);
    fit(find(".board", node), BOARD_CARDS);
    for (const part of all(".story > :not(h2)", node)) {
      part.tabIndex = 0;
      part.scrollTop = part.scrollHeight;
    }
    // A game that is opened in mid-hand is simply there.
    if ((sightings || before) && animate(node, sightings)) tap();
  }

  #drawTrouble() {
    const { fault } = this.#scene;
    if (fault) return banner(sentence(fault), " ", reloadButton());
    return this.#isOffline && banner("Reconnecting. Every finished turn is saved.");
  }

  /** @param {Seat} seat */
  #drawPlay(seat) {
    return [
      drawPlayers(seat.scene, drawClock(seat.scene)),
      drawBoard(seat),
      drawMessage(seat, this.#remark),
      drawMoves(seat),
      drawOwnHand(seat),
      !seat.sitsOut && drawTools(seat),
      el("section.story", { "aria-label": "Score and moves" }, drawScore(seat.scene)),
    ];
  }

  #drawPause() {
    const dealt = this.#seat?.scene;
    if (this.#refusal)
      return el(
        "section.panel.narrow",
        {},
        el("p.problem", { role: "alert" }, sentence(this.#refusal)),
        el("div.row", {}, reloadButton(), link("My games", "#/")),
      );
    if (!dealt)
      return el(
        "section.panel.narrow",
        {},
        drawWaiting(this.#scene, this.#publicUrl),
        el("p.problem", {}, this.#remark),
      );
    const ready = () => this.attempt(() => this.answer("ready", { seq: dealt.seq }));
    return dealt.stage === "over" ? drawEnding(dealt) : drawShowdown(dealt, ready, this.#remark);
  }
}
