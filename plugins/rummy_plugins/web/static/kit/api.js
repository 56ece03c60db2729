// Talks to the server.

import { keep } from "./storage.js";
import { sentence } from "./words.js";

const REFUSED = 4400;
const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [250, 3000];

// The server answered, and said no.
export class Refusal extends Error {
  /** @param {number} status @param {{error: string, login_helps?: boolean}} answer */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.loginHelps = Boolean(answer.login_helps);
  }
}

// In milliseconds, how far the server's clock is ahead of this one.
let skew = 0;

/** The time by the server's clock, in seconds from 1970. */
export const serverTime = () => (Date.now() + skew) / 1000;

/** @param {unknown} error */
export const reasonOf = (error) => sentence(error instanceof Error ? error.message : String(error));

/**
 * A request with a body is a POST.
 * @template T @param {string} path @param {object} [body] @returns {Promise<T>}
 */
export async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const [response, answer] = await fetch(
    `api/${path}`,
    body && { ...post, body: JSON.stringify(body) },
  )
    .then(async (got) => [got, await got.json()])
    .catch(() => Promise.reject(new Error("the server cannot be reached")));
  skew = Date.parse(response.headers.get("date") ?? "") - Date.now() || 0;
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** Goes to the table that a request makes or finds. @param {string} path @param {object} body */
export async function openTable(path, body, isInPlace = false) {
  /** @type {{id: string}} */
  const { id } = await call(path, body);
  if (isInPlace) location.replace(`#/table/${id}`);
  else location.hash = `#/table/${id}`;
}

/** As `openTable`, for a player who is to be walked through the hand. @param {string} path @param {object} body */
export async function openLesson(path, body) {
  /** @type {{id: string}} */
  const { id } = await call(path, body);
  keep("taught", `${id} 1`);
  location.hash = `#/table/${id}`;
}

/**
 * Follows a table until `signal` aborts, and reconnects whenever the connection drops.
 * @param {string} id @param {AbortSignal} signal
 * @param {{onScene: (scene: Scene) => void, onDrop: () => void, onRefusal: (reason: string) => void}} handlers
 */
export function follow(id, signal, { onScene, onDrop, onRefusal }) {
  /** @type {WebSocket} */
  let socket;
  let [timer, wait] = [0, FIRST_WAIT_MS];
  function connect() {
    const address = new URL(`api/tables/${id}/live`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    socket.onmessage = (message) => {
      wait = FIRST_WAIT_MS;
      onScene(JSON.parse(message.data));
    };
    socket.onclose = (event) => (event.code === REFUSED ? onRefusal(event.reason) : retry());
  }
  function hangUp() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  function retry() {
    hangUp();
    onDrop();
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }
  // A phone that has slept may hold a dead connection that still looks open.
  function renew() {
    if (document.hidden) return;
    hangUp();
    connect();
  }
  document.addEventListener("visibilitychange", renew, { signal });
  addEventListener("online", renew, { signal });
  addEventListener("offline", retry, { signal });
  signal.addEventListener("abort", hangUp);
  connect();
}
