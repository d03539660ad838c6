// Cards that fly and vanish. It is decoration only: the board already shows the new position.

import { h, wantsMotion } from "../dom.js";
import { cardFace } from "./card.js";

const FLIGHT = 260;
const FADE = 380;
const SHAKE = [0, -4, 4, -3, 0].map((pixels) => ({ translate: `${pixels}px 0` }));

export const shake = (spot) => wantsMotion() && spot?.animate(SHAKE, 240);

/**
 * `flights` are [from, to] and go one after another; `vanishing` are [spot, card, look] and go last.
 * Call this before the board changes, and what it returns afterwards.
 */
export function animate(board, { flights = [], vanishing = [] }) {
  if (!wantsMotion()) return null;
  const origins = flights.map(([from]) => board.spot(from)?.getBoundingClientRect());
  return () => {
    const ghosts = new Map(vanishing.map(([spot, ...card]) => [spot, ghostOn(board.spot(spot), ...card)]));
    flights.forEach(([, to], n) => {
      const card = board.spot(to)?.querySelector(".face") ?? ghosts.get(to);
      if (card && origins[n]) fly(card, origins[n], board.spot(to).getBoundingClientRect(), n * FLIGHT);
    });
    const fade = { duration: FADE, delay: flights.length * FLIGHT + 80, easing: "ease-in" };
    for (const ghost of ghosts.values()) {
      const frames = [{}, { transform: "scale(1.12)", opacity: 1, offset: 0.35 }, { transform: "scale(.3)", opacity: 0 }];
      ghost.animate(frames, fade).onfinish = () => ghost.remove();
    }
  };
}

const ghostOn = (spot, card, look) => spot.parentNode.appendChild(h("span", { class: "ghost" }, cardFace(card, look)));

function fly(card, from, to, delay) {
  const [right, down] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  const start = `translate(${right}px, ${down}px) scale(${from.width / to.width})`;
  const frames = [{ transform: start, zIndex: 4 }, { transform: "none", zIndex: 4 }];
  card.animate(frames, { duration: FLIGHT, delay, easing: "ease-in-out", fill: "backwards" });
}
