// Pointing at the mistake in pasted text.

import { h } from "../dom.js";

const CONTEXT = 16; // characters shown on each side

/** The pieces of the user's text that a message quotes. */
const quotesIn = (value) =>
  typeof value === "object" ? Object.values(value ?? {}).flatMap(quotesIn) : (/^'(.+)'$/.exec(value)?.slice(1) ?? []);

/** The place that a refusal speaks of, as [start, end] in `text`: what it quotes, or else its whole line. */
export function placeOf({ line, message }, text) {
  const lines = text.split("\n");
  const start = line ? lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0) : 0;
  const within = (line ? (lines[line - 1] ?? "") : text).toLowerCase();
  const once = (quote) => within.split(quote.toLowerCase()).length === 2;
  const quote = quotesIn(message).find(once)?.toLowerCase();
  if (quote) return [start + within.indexOf(quote), start + within.indexOf(quote) + quote.length];
  return line && within.trim() ? [start, start + within.length] : null;
}

export function excerpt(text, [start, end]) {
  const [before, after] = [text.slice(0, start).split("\n").at(-1), text.slice(end).split("\n")[0]];
  const [left, right] = [before.length > CONTEXT && "…", after.length > CONTEXT && "…"];
  return h("code", {}, left, before.slice(-CONTEXT), h("mark", {}, text.slice(start, end).slice(0, 120)), after.slice(0, CONTEXT), right);
}
