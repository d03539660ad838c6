// The games for two as scenes and words. tables/games.js says what each part is for.

import { cardName } from "../../board/card.js";
import { suitOf, valueOf } from "../../rules/cards.js";
import { say, t } from "../../language.js";
import { cardOf, lookOfPiece } from "../../tables/scene.js";
import { examples } from "../game65/show.js";
import { DuelTurn } from "./turn.js";

const sideName = ({ owner }) => t(`side.${owner}`);

function spot(state, name) {
  const [stack, print] = [state.cells[name], state.prints[name]];
  const ground = print && t(`cell.${print}`);
  if (!stack) return { print, note: ground };
  const [top, ...under] = stack;
  const downs = Object.values(state.cells).filter(([{ down, owner }]) => down && owner === top.owner);
  const card = top.down && downs.length > 1 && state.options.decoys === "yes" ? "suspect" : cardOf(top);
  const beneath = under.length > 0 && t("cell.beneath", { cards: under.map((piece) => `${cardName(piece.card)} (${sideName(piece)})`).join(", ") });
  const note = [sideName(top), ground, beneath].filter(Boolean).join(", ");
  return { card, look: lookOfPiece(state, top), print, height: stack.length, note };
}

/** The referee has refused a capture. This names the condition that was not met. */
function notBeaten({ card, other, suit }, chips) {
  const [sameSuit, sameValue] = [suitOf(card) === suitOf(other), valueOf(card) === valueOf(other)];
  const key = sameSuit ? (sameValue ? "twin" : "lower") : sameValue ? "equal" : "cell";
  return say(`unbeaten.${key}`, { ...chips, own: t(`cell.${suitOf(card)}`), ground: t(`cell.${suit}`) });
}

function duel(rules, more) {
  const brief = (_, { decoys }) => [...rules, "rules.duel", ...(decoys === "yes" ? ["rules.seen"] : [])];
  return { Turn: DuelTurn, spot, why: { notBeaten }, sides: true, tally: "tally.cards", brief, ...more };
}

export const DUELS = {
  1: duel(["rules.1", "rules.capture"], { emblem: ["king"] }),
  4: duel(["rules.4", "rules.capture"], { emblem: ["king", "solid"] }),
  18: duel(["rules.18"], { emblem: ["4B"], examples }),
  48: duel(["rules.48"], { emblem: ["2R", "solid", 3], tally: "tally.points" }),
};
