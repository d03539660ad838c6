// Taps, drags and arrow keys on a board, and double taps anywhere.

const DRAG_PIXELS = 8;

export function watchGestures(board, listener) {
  const { element } = board;
  const spotOf = (target) => target?.closest?.("[data-spot]")?.dataset.spot;
  let press = null;
  let dragged = false;

  element.addEventListener("click", (event) => {
    // A drag may end in a click. One that comes from a key has no count of presses.
    if (spotOf(event.target) && !(dragged && event.detail)) listener.tap(spotOf(event.target));
  });

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    const spot = spotOf(event.target);
    dragged = false;
    press = spot && listener.grab ? { spot, x: event.clientX, y: event.clientY } : null;
  });

  element.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || !event.buttons) return;
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!dragged) {
      if (Math.hypot(right, down) < DRAG_PIXELS) return;
      element.setPointerCapture(event.pointerId);
      dragged = listener.grab(press.spot);
      if (!dragged) {
        element.releasePointerCapture(event.pointerId);
        press = null;
        return;
      }
    }
    press.face ??= board.spot(press.spot).querySelector(".face");
    press.face.classList.add("dragged");
    press.face.style.translate = `${right}px ${down}px`;
  });

  function release(event) {
    if (!event.isPrimary) return;
    const { face, spot } = press ?? {};
    press = null;
    if (!face) return;
    face.classList.remove("dragged");
    face.style.translate = "";
    // A rack takes a card anywhere along it, even when it is empty.
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const rack = under?.closest(".rack")?.dataset.rack;
    const target = rack ? !spot.startsWith(rack) && `${rack}:end` : spotOf(under);
    if (event.type === "pointerup" && target && target !== spot) listener.drop(target, true);
  }
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);

  element.addEventListener("focusin", ({ target }) => {
    board.tabStops[target.closest(".grid, .rack").className] = spotOf(target);
    board.placeTabStops();
  });

  element.addEventListener("keydown", (event) => {
    const group = event.target.closest(".grid, .rack");
    const width = group === board.grid ? group.firstChild.children.length : 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const spots = [...group.querySelectorAll("[data-spot]")];
    spots[spots.indexOf(event.target) + step]?.focus();
  });
}

const TOUCH_MS = 400;
const NEAR_PIXELS = 30;

/**
 * A button may change what lies under the finger. The second half of a double tap must not hit that.
 * Only a tool that is still there may be tapped again, as Undo often is. Not so Hint, which would give more away.
 * A tap that lands a card or turns one changes its cell too, but the next cell may be tapped at once.
 */
export function dropSecondTaps() {
  let first = null;
  let byMouse = true;
  // Only a mouse is sure to have its double clicks counted by the browser.
  const follows = ({ detail, timeStamp, x, y }) =>
    (byMouse ? detail > 1 : timeStamp - first.timeStamp < TOUCH_MS) && Math.hypot(x - first.x, y - first.y) < NEAR_PIXELS;
  const onClick = (event) => {
    const control = event.target.closest(".message .button, .message .palette button, dialog .button, .tool, .spot.target, .spot:has(.back)");
    const spot = event.target.closest(".spot")?.dataset.spot;
    const tool = control?.matches('.tool:not([data-key^="hint"])') && control.dataset.key;
    const isSecond = first && event.detail && follows(event) && !(tool && tool === first.tool) && (!first.spot || first.spot === spot);
    first = !isSecond && event.detail && control && { tool, spot, x: event.x, y: event.y, timeStamp: event.timeStamp };
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
  addEventListener("click", onClick, true);
}
