// Talks to the server.

const REFUSED = 4400;

// A request with a body is a POST. An error has the server's reason, and `status` if it answered.
export async function call(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, body && { ...post, body: JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error("the server cannot be reached");
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

export async function startGame(setup) {
  location.hash = `#/table/${(await call("tables", setup)).id}`;
}

// Follows a table until `signal` aborts, and reconnects whenever the connection drops.
export function follow(id, signal, { onScene, onDrop, onRefusal }) {
  let socket, timer, wait = 250;
  function connect() {
    clearTimeout(timer);
    const address = new URL(`api/tables/${id}/live`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    socket.onmessage = (message) => {
      wait = 250;
      onScene(JSON.parse(message.data));
    };
    socket.onclose = (event) => {
      if (event.code === REFUSED) return onRefusal(event.reason);
      onDrop();
      timer = setTimeout(connect, wait);
      wait = Math.min(2 * wait, 3000);
    };
  }
  function hangUp() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  // A phone that has slept may hold a dead connection that still looks open.
  const renew = () => document.hidden || (hangUp(), connect());
  document.addEventListener("visibilitychange", renew, { signal });
  addEventListener("online", renew, { signal });
  signal.addEventListener("abort", hangUp);
  connect();
}
