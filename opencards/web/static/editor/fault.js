// Pointing at the mistake in pasted text.

import { h } from "../dom.js";

const CONTEXT = 16; // characters shown on each side
const MOST_PLACES = 4;
const LINE = /[^\n\v\f\u2028\u2029\x85]*[^]?/g; // as the server counts lines
const CARDS_ALONE = /^(\W*[1-8]0?[RYGB])+[\s,;]*$/i;

/** The values of a message, and of the messages within it, each as [name, value]. */
const valuesIn = (message) => Object.entries(message?.values ?? {}).flatMap(([name, value]) => (value?.key ? valuesIn(value) : [[name, value]]));

/** The places that a refusal speaks of, each as [start, end] in `text`. */
export function placesOf({ line, message }, text) {
  const values = valuesIn(message);
  const { card, number } = Object.fromEntries(values);
  const matches = (pattern, within, offset = 0) => [...within.matchAll(pattern)].map(({ 0: found, index }) => [offset + index, offset + index + found.length]);
  // Any copy of a card may be the mistyped one, so all are shown.
  const uncommented = text.replace(/#(?!\/).*/g, (comment) => " ".repeat(comment.length));
  const copies = /^[1-8]0?[RYGB]$/.test(card) ? matches(new RegExp(`${card[0]}0?${card.at(-1)}`, "gi"), uncommented) : [];
  if (copies.length) return copies.slice(0, MOST_PLACES);

  const lines = text.match(LINE);
  const [start, within] = line ? [lines.slice(0, line - 1).join("").length, lines[line - 1] ?? ""] : [0, text];
  const quotes = values.flatMap(([name, value]) => (name === "text" && /^'(.+)'$/.exec(value)?.[1]) || []);
  const once = quotes.map((quote) => matches(new RegExp(quote.replace(/\W/g, "\\$&"), "gi"), within, start)).find((found) => found.length === 1);
  const rows = number && /^\s*\d+:.*\//.test(within) ? matches(/[^:/,\s]+/g, within, start) : [];
  if (once || rows[number]) return once ?? [rows[number]];
  if (!line || !within.trim()) return [];
  // A stock may run on over several lines.
  const last = /^\W*\p{L}+\s*[:=]/u.test(within) ? [...lines, ""].findIndex((each, n) => n >= line && !CARDS_ALONE.test(each)) : line;
  return [[start, start + lines.slice(line - 1, /[1-8]0?[RYGB]/i.test(within) ? last : line).join("").trimEnd().length]];
}

export function excerpt(text, [start, end]) {
  const [before, after] = [text.slice(0, start).split("\n").at(-1), text.slice(end).split("\n")[0]];
  const [left, right] = [before.length > CONTEXT && "…", after.length > CONTEXT && "…"];
  return h("code", {}, left, before.slice(-CONTEXT), h("mark", {}, text.slice(start, end).slice(0, 200)), after.slice(0, CONTEXT), right);
}
