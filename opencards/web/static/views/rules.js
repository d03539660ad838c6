// The rules in a few lines, beside the board.

import { h } from "../dom.js";
import { t } from "../language.js";
import { lookOf } from "../play/games.js";

export const credit = () => h("p", { class: "muted" }, t("brief.author"));

export function rulesInBrief(game, options, promise) {
  const { usual, examples } = lookOf({ game });
  const changed = Object.keys(options).map((name) => h("li", {}, t(`option.${name}`)));
  return h(
    "aside",
    { class: "brief" },
    changed.length > 0 && [h("h2", {}, t("brief.options")), h("ul", { class: "changed" }, changed)],
    h("h2", {}, t("brief")),
    h("p", {}, t(`brief.${game}`, { ...usual, ...options })),
    examples?.(),
    promise && h("p", {}, promise),
    credit(),
    h("p", { class: "keys" }, t("brief.keys")),
  );
}
