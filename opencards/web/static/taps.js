// A button may change what lies under the finger. The second half of a double tap must not hit that.
// Only a tool that is still there may be tapped again, as Undo often is. Not so Hint, which would give more away.

const TOUCH_MS = 400;
const NEAR_PIXELS = 30;

export function dropSecondTaps() {
  let first = null;
  let byMouse = true;
  // Only a mouse is sure to have its double clicks counted by the browser.
  const follows = ({ detail, timeStamp, x, y }) =>
    (byMouse ? detail > 1 : timeStamp - first.timeStamp < TOUCH_MS) && Math.hypot(x - first.x, y - first.y) < NEAR_PIXELS;
  const onClick = (event) => {
    const control = event.target.closest(".message .button, dialog .button, .tool");
    const tool = control?.matches('.tool:not([data-key="hint"])') && control.dataset.key;
    const isSecond = first && event.detail && follows(event) && !(tool && tool === first.tool);
    first = !isSecond && event.detail && control && { tool, x: event.x, y: event.y, timeStamp: event.timeStamp };
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
  addEventListener("click", onClick, true);
}
