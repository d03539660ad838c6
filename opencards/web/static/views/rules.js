// The rules in a few lines, beside the board.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";

const LINES = { suit: ["2G", "7G", "4G"], value: ["5R", "5B", "5Y"], run: ["4Y", "5R", "6B"] };

export const examplesOfLines = () =>
  h("ul", { class: "examples" }, Object.entries(LINES).map(([kind, cards]) => h("li", {}, h("span", {}, cards.map(cardChip)), t(`line.${kind}`))));

export const credit = () => h("p", { class: "muted" }, t("brief.author"));

export function rulesInBrief(game, options) {
  const changed = Object.keys(options).map((name) => h("li", {}, t(`option.${name}`)));
  return h(
    "aside",
    { class: "brief" },
    changed.length > 0 && [h("h2", {}, t("brief.options")), h("ul", { class: "changed" }, changed)],
    h("h2", {}, t("brief")),
    h("p", {}, t(`brief.${game}`)),
    game === 65 && examplesOfLines(),
    credit(),
    h("p", { class: "keys" }, t("brief.keys")),
  );
}
