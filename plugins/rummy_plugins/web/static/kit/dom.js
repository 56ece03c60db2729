// Builds elements. Strings only ever become text nodes, so a player's name cannot become markup.

/**
 * @template {string} S
 * @param {S} tag With any classes, as in "p.quiet".
 * @param {Attributes} attributes @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [key]: value });
    else if (value === true) node.setAttribute(key, "");
    else if (value || value === 0 || value === "") node.setAttribute(key, String(value));
  }
  node.append(...shown(children));
  return /** @type {ElementOf<S>} */ (node);
}

/** @param {Child} child @returns {(Node | string)[]} */
function shown(child) {
  if (Array.isArray(child)) return child.flatMap(shown);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** An element that is known to be there. @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {ParentNode} node @param {string} name @returns {HTMLElement | undefined} */
export const spot = (node, name) => all(`[data-spot="${CSS.escape(name)}"]`, node)[0];

/**
 * Replaces a node's children. Focus stays on the element with the same `data-spot`, or else goes
 * to the node's resting place, where no key makes a move by accident.
 * @param {HTMLElement} node @param {Child[]} children
 */
export function fill(node, ...children) {
  const focused = document.activeElement;
  const hadFocus = node.contains(focused);
  node.replaceChildren(...shown(children));
  if (!hadFocus || !(focused instanceof HTMLElement) || focused.isConnected) return;
  const same = spot(node, focused.dataset.spot ?? "");
  if (same && !same.matches(":disabled")) same.focus({ preventScroll: true });
  else rest(node);
}

/** @param {HTMLElement} node */
export function rest(node) {
  const place = all(".own, .verdict h2", node)[0] ?? all("h1, h2", node)[0];
  place?.setAttribute("tabindex", "-1");
  place?.focus({ preventScroll: true });
}

/** For a screen reader. @param {string} text */
export function say(text) {
  fill(find("#speech"), el("span", {}, text));
}

/** @param {AbortSignal} signal @param {(event: KeyboardEvent) => boolean} handle True if the key was used. */
export function onKeys(signal, handle) {
  /** @param {KeyboardEvent} event */
  function listener(event) {
    const isElsewhere =
      event.target instanceof Element && event.target.closest("dialog, input, select");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (handle(event)) event.preventDefault();
  }
  document.addEventListener("keydown", listener, { signal });
}
