// A button in a message changes what lies under the finger. The second half of a double tap must not hit that.

const TOUCH_MS = 400;
const TOUCH_PIXELS = 30;

export function dropSecondTaps() {
  let first = null;
  let byMouse = true;
  // Only a mouse is sure to have its double clicks counted by the browser.
  const follows = (event) =>
    byMouse ? event.detail > 1 : event.timeStamp - first.timeStamp < TOUCH_MS && Math.hypot(event.x - first.x, event.y - first.y) < TOUCH_PIXELS;
  const onClick = (event) => {
    const isSecond = first && event.detail && follows(event);
    first = !isSecond && event.detail && event.target.closest(".message .button, dialog .button") ? event : null;
    if (!isSecond) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"), true);
  addEventListener("click", onClick, true);
}
