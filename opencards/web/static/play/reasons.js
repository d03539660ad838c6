// Reasoning as the server tells it. A thought is { text, cells, depth }: a message, the cells to mark, and the
// number of trials that it is inside.

import { cardChip } from "../board/card.js";
import { h } from "../dom.js";
import { rendered, t } from "../language.js";

function pictured(value) {
  if (Array.isArray(value)) return value.map(pictured);
  if (!value?.key) return /^[1-8]0?[RYGB]$/.test(value) ? cardChip(value) : value;
  return { ...value, values: Object.fromEntries(Object.entries(value.values ?? {}).map(([name, each]) => [name, pictured(each)])) };
}

/** A message, with its cards drawn. */
export const told = (message) => rendered(pictured(message));

export const thoughtText = ({ text, depth }) => [depth > 0 && h("em", { class: "supposing" }, t("hint.supposing"), " "), told(text)];

/** A text of the page's own, in the form that can be kept and told later in any language. */
export const saying = (key, values = {}) => ({ key: `page.${key}`, values });
