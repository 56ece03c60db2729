// Sizes cards so that all of them are in view.

const STEP = 2;

/**
 * Sets `--fit` to the greatest width of card, in pixels, at which nothing overflows the node.
 * Under `roomy` the node becomes dense, and does without captions. Under `least` it scrolls.
 * @param {HTMLElement} node @param {{least: number, roomy: number, most: number}} widths
 */
export function fit(node, { least, roomy, most }) {
  /** @param {number} width */
  function holds(width) {
    node.style.setProperty("--fit", `${width}px`);
    return node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1;
  }
  if (holds(most)) return;
  let [low, high] = [roomy, most];
  if (!holds(roomy)) {
    node.classList.add("dense");
    low = least;
  }
  while (high - low > STEP) {
    const middle = Math.round((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  if (holds(low)) return;
  node.classList.add("scrolls");
  node.tabIndex = 0;
}
