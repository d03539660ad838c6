// The editor's work in local storage: each game's deal with the steps before it, and text that is not read yet.

import { codeOf, readCode } from "../rules/code.js";
import { GAMES } from "../rules/games.js";
import { store, stored } from "../storage.js";
import { Draft, emptyDeal } from "./draft.js";

const STEPS_KEPT = 100;

export const kept = () => stored().editor ?? {};
export const keep = (fields) => store((state) => (state.editor = { ...state.editor, ...fields }));

/** Each step is [code, cursor], and the last is the present. */
function stepsOf(game) {
  const steps = kept()[game];
  return Array.isArray(steps) ? steps.filter((step) => String(step?.[0]).startsWith(`${game}:`)) : [];
}

export function keptDraft(game) {
  const [code, cursor] = stepsOf(game).at(-1) ?? [codeOf(emptyDeal(game))];
  return new Draft(readCode(code), cursor);
}

/** A deal from another tab is not written over: it becomes a step to go back to. */
export function keepDraft({ position, cursor }) {
  const [{ game }, code] = [position, codeOf(position)];
  const steps = stepsOf(game);
  if (steps.at(-1)?.[0] === code) steps.pop();
  keep({ game, [game]: [...steps, [code, cursor]].slice(-STEPS_KEPT) });
}

export const canUndo = (game) => stepsOf(game).length > 1;

export function undone(game) {
  keep({ [game]: stepsOf(game).slice(0, -1) });
  return keptDraft(game);
}

export const lastDraft = () => keptDraft(GAMES.includes(kept().game) ? kept().game : GAMES[0]);
