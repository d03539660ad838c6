// The picture and the spoken name of one card.
// The zero of the second deck is left off: it changes nothing in play, and newcomers read it as tens.

import { h, svg } from "../dom.js";
import { suitOf, valueOf } from "../rules/cards.js";
import { t } from "../text/language.js";

const PIPS = {
  R: "M0 10C-4 6-10 2-10-3.5-10-10-2-11 0-5 2-11 10-10 10-3.5 10 2 4 6 0 10z",
  Y: "M0-11 8.5 0 0 11-8.5 0z",
  G: "M0-9.5 10.5 9H-10.5z",
  B: "M0-9a9 9 0 1 0 0 18A9 9 0 0 0 0-9z",
};

export const cardName = (card) =>
  t("card", { suit: t(`suit.${suitOf(card)}`), value: t("values").split(" ")[valueOf(card) - 1] });

/** `look` is "" for a white card, "solid" for one in its suit's colour, and "print" for a cell's own mark. */
export function cardFace(card, look = "") {
  const print = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": true },
    svg("text", { x: 50, y: 53 }, String(valueOf(card))),
    svg("path", { d: PIPS[suitOf(card)], transform: "translate(50 76) scale(1.45)" }),
  );
  return h("span", { class: `card suit-${suitOf(card)} ${look}` }, print);
}

/** A card within a sentence. */
export function cardChip(card) {
  const pip = svg("svg", { viewBox: "-11 -11 22 22" }, svg("path", { d: PIPS[suitOf(card)] }));
  const attributes = { class: `chip suit-${suitOf(card)}`, role: "img", "aria-label": cardName(card) };
  return h("span", attributes, String(valueOf(card)), pip);
}
