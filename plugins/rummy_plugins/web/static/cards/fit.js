// Sizes cards so that all of them are in view.

const STEP = 2;

/** In pixels, for one card. @typedef {{least: number, roomy: number, most: number}} Widths */

/** @param {HTMLElement} node @param {number} width */
function holds(node, width) {
  node.style.setProperty("--fit", `${width}px`);
  return node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1;
}

/**
 * Sets `--fit` to the greatest width of card at which nothing overflows the node.
 * Under `roomy` the node becomes dense, and does without captions. Under `least` it scrolls.
 * @param {HTMLElement} node @param {Widths} widths
 */
export function fit(node, { least, roomy, most }) {
  if (holds(node, most)) return;
  let [low, high] = [roomy, most];
  if (!holds(node, roomy)) {
    node.classList.add("dense");
    low = least;
  }
  while (high - low > STEP) {
    const middle = Math.round((low + high) / 2);
    if (holds(node, middle)) low = middle;
    else high = middle;
  }
  if (holds(node, low)) return;
  node.classList.add("scrolls");
  node.tabIndex = 0;
}

/** A hand keeps to one row while it can, so that a draw does not move the rest of the table.
 * @param {HTMLElement} node @param {Widths} widths */
export function fitHand(node, widths) {
  node.classList.add("one-row");
  if (!holds(node, widths.roomy)) node.classList.remove("one-row");
  fit(node, widths);
}
