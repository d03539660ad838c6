// Choosing the rules of an open solitaire and dealing it at random, for New and the editor.

import { Failure, post } from "../backend.js";
import { t } from "../language.js";
import { optionField } from "../options.js";
import { lookOf } from "../play/games.js";
import { readCode } from "../rules/code.js";
import { store, stored } from "../storage.js";
import { checkbox } from "../widgets.js";

export const optionFields = (position, onChange) =>
  Object.entries(lookOf(position).entry.options).map(([name, values]) => optionField({ name, values }, position.options, onChange));

const wantsWinnable = () => stored().settings.winnable ?? true;

export const winnableField = () => checkbox("winnable", t("deal.winnable"), wantsWinnable(), (on) => store(({ settings }) => (settings.winnable = on)));

/** A deal with the game, size and options of `position`. */
export async function dealLike({ game, files, ranks, options }) {
  const { code } = await post("api/deal", { game, size: `${files}x${ranks}`, options, winnable: wantsWinnable() });
  if (!code) throw new Failure("deal.none");
  return readCode(code);
}
