// The styles size a board to the screen. If what goes with it is still cut off, the heading makes way.

/** Whenever `whole` changes size, scroll until `last` shows, but never past the top of the board. */
export function keepInView(whole, board, last) {
  const fit = () => {
    const hidden = Math.min(last.getBoundingClientRect().bottom + 4 - innerHeight, board.getBoundingClientRect().top - 2);
    if (hidden > 0) scrollBy(0, hidden);
  };
  const observer = new ResizeObserver(fit);
  for (const element of [whole, last]) observer.observe(element);
}
