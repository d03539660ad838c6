// The picture and the spoken name of one card.
// The zero of the second deck is left off unless it is scored, because newcomers read it as tens.

import { h, svg } from "../dom.js";
import { rendered, t } from "../language.js";
import { SUITS, suitOf, valueOf } from "../rules/cards.js";

const PIPS = {
  R: "M0 10C-4 6-10 2-10-3.5-10-10-2-11 0-5 2-11 10-10 10-3.5 10 2 4 6 0 10z",
  Y: "M0-11 8.5 0 0 11-8.5 0z",
  G: "M0-9.5 10.5 9H-10.5z",
  B: "M0-9a9 9 0 1 0 0 18A9 9 0 0 0 0-9z",
};

const ORDINARY_PIPS = {
  ...PIPS,
  G: "M-1.5 4A4.9 4.9 0 1 1-4.3-3.4 4.9 4.9 0 1 1 4.3-3.4 4.9 4.9 0 1 1 1.5 4L4 10.5H-4z",
  B: "M0-11C-4-6-10-3-10 2-10 7-4 8-1.2 4.5L-4 10.5H4L1.2 4.5C4 8 10 7 10 2 10-3 4-6 0-11z",
};

// The cards of ordinary packs keep their colours, and have aces, clubs and spades.
let isOrdinary = false;
export const useOrdinaryFaces = (on) => (isOrdinary = Boolean(on));
const pipOf = (suit) => (isOrdinary ? ORDINARY_PIPS : PIPS)[suit];
const figureOf = (card) => (isOrdinary && valueOf(card) === 1 ? "A" : String(valueOf(card)));

const CROWN = "M22 72 16 32l20 16 14-26 14 26 20-16-6 40z";

// Face-down cards go by these names. A king that may be a decoy is a suspect.
const FACELESS = {
  back: () => [svg("rect", { x: 10, y: 10, width: 80, height: 80, rx: 7 }), svg("path", { d: "M50 26 70 50 50 74 30 50z" })],
  king: () => svg("path", { d: CROWN }),
  suspect: () => [svg("path", { d: CROWN, transform: "translate(9 -6) scale(.82)" }), svg("text", { x: 50, y: 90 }, "?")],
};

export const cardName = (card) =>
  card in FACELESS
    ? t(`card.${card}`)
    : t("card", { suit: t(`${isOrdinary ? "pack" : "suit"}.${suitOf(card)}`), value: t("values").split(" ")[valueOf(card) - 1] });

const picture = (...shapes) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, shapes);

/**
 * `look` is "" for a white card, "solid" for one in its suit's colour, and "print" for a cell's own mark; "zero"
 * adds the zero. A `height` above 1 makes it the top of a stack.
 */
export function cardFace(card, look = "", height = 1) {
  const badge = height > 1 && h("b", { class: "height", "aria-hidden": true }, height);
  const kind = `card ${look} ${badge ? "stacked" : ""}`;
  if (card in FACELESS) return h("span", { class: `${kind} ${card}` }, picture(FACELESS[card]()), badge);
  const print = picture(
    svg("text", { x: 50, y: 53 }, look.includes("zero") ? card.slice(0, -1) : figureOf(card)),
    svg("path", { d: pipOf(suitOf(card)), transform: "translate(50 76) scale(1.45)" }),
  );
  return h("span", { class: `${kind} suit-${suitOf(card)}` }, print, badge);
}

/** A cell's own mark: a card, or only a suit, which must show round a card that stands there. */
export function cellPrint(print) {
  if (!(print in PIPS)) return cardFace(print, "print");
  const pip = svg("path", { d: pipOf(print), transform: "translate(13 87) scale(.85)" });
  return h("span", { class: `ground suit-${print}` }, picture(pip));
}

/** A card within a sentence, with a `look` as on the board. */
export function chipWith(look, card) {
  const withZero = look.includes("zero");
  const pip = svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, svg("path", { d: pipOf(suitOf(card)) }));
  const attributes = { class: `chip ${look} suit-${suitOf(card)}`, role: "img", "aria-label": cardName(card) + (withZero ? `, ${t("cell.zero")}` : "") };
  return h("span", attributes, withZero ? card.slice(0, -1) : figureOf(card), pip);
}

export const cardChip = (card) => chipWith("", card);

/** The cards up to the value `highest`, to pick from. `put(face, isAllowed)` hears of a tap. */
export function palette(highest, allows, put) {
  const pick = (face) => {
    const attributes = { type: "button", "data-key": face, "aria-label": cardName(face), "aria-disabled": !allows(face) };
    return h("button", { ...attributes, onclick: () => put(face, allows(face)) }, cardFace(face));
  };
  const faces = SUITS.flatMap((suit) => Array.from({ length: highest }, (_, n) => n + 1 + suit));
  const columns = highest * (highest > 4 ? 1 : highest > 2 ? 2 : 4);
  return h("div", { class: "palette", role: "group", "aria-label": t("editor.cards"), "--columns": columns }, faces.map(pick));
}

function pictured(value) {
  if (Array.isArray(value)) return value.map(pictured);
  if (!value?.key) return /^[1-8]0?[RYGB]$/.test(value) ? cardChip(value) : value;
  return { ...value, values: Object.fromEntries(Object.entries(value.values ?? {}).map(([name, each]) => [name, pictured(each)])) };
}

/** A message, with its cards drawn. */
export const told = (message) => rendered(pictured(message));
