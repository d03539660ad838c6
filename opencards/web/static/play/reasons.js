// Reasoning as the server tells it, a short step at a time. opencards/web/reasons.py has the keys of a thought.

import { cardChip } from "../board/card.js";
import { rendered } from "../language.js";

function pictured(value) {
  if (Array.isArray(value)) return value.map(pictured);
  if (!value?.key) return /^[1-8]0?[RYGB]$/.test(value) ? cardChip(value) : value;
  return { ...value, values: Object.fromEntries(Object.entries(value.values ?? {}).map(([name, each]) => [name, pictured(each)])) };
}

/** A message, with its cards drawn. */
export const told = (message) => rendered(pictured(message));

export const thoughtText = ({ text }) => told(text);

/** A text of the page's own, in the form that can be kept and told later in any language. */
export const saying = (key, values = {}) => ({ key: `page.${key}`, values });
