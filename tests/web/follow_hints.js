// Plays from what the hints show, and from nothing else. It runs in the page, which is far quicker than a driver's taps,
// for only a few moves, so that no driver times out. It gives what was on show at each press of Hint, move by move.
async function followHints() {
  const one = (selector) => document.querySelector(`main ${selector}`);
  const spots = (marks) => [...document.querySelectorAll(`.spot.${marks}`)].map((each) => each.dataset.spot);
  const control = (key) => one(`[data-key="${key}"]:not([aria-disabled="true"])`);
  const made = () => one(".counts span").textContent;

  function tap(key) {
    const element = control(key);
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) throw new Error(`${key} is covered`);
    element.click();
  }

  // Polling would let the browser paint each move, which takes far longer than the play.
  const aChange = () =>
    new Promise((resolve) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document, { subtree: true, childList: true });
    });

  const onShow = () => ({
    title: one(".advice strong").innerText,
    text: one(".advice p").textContent,
    noted: spots("noted"),
    width: document.documentElement.scrollWidth,
  });

  const moves = [];
  while (moves.length < 5 && one('[data-outcome="playing"]')) {
    if (!one(".advice p")) tap("hint");
    while (!one(".advice p")) await aChange();
    const presses = [onShow()];
    while (!one(".hinting")) {
      if (control("hint.keep")) tap("hint.keep");
      tap("hint");
      presses.push(onShow());
    }
    moves.push(presses);

    // A take with no arrow asks for two taps on one of its cards.
    const [before, cells] = [made(), presses.at(-1).text.match(/[a-h][1-8]/g) ?? []];
    const isTake = !one(".rack") && !one(".arrows path");
    const taps = [...spots("hinted.movable"), ...(isTake ? [cells[0], cells[0]] : cells), "take", "toHand"];
    const chosen = (presses.at(-1).chosen = []); // the cells that were one of several on offer
    for (const key of taps) {
      if (made() !== before || !control(key)) continue;
      if (cells.includes(key) && [spots("target"), spots("movable")].some((offer) => offer.length > 1 && offer.includes(key))) chosen.push(key);
      tap(key);
    }
    if (made() === before) throw new Error(`this hint cannot be followed: ${presses.at(-1).text}`);
  }
  return moves;
}
