// Reasons for the page: from the server, or from those that were shipped with a puzzle. It does not reason itself.

import { config, post } from "../backend.js";
import { rendered } from "../language.js";
import { isCellName } from "../rules/cards.js";
import { codeOf, readCode } from "../rules/code.js";
import { solve } from "./oracle.js";
import { keyOf } from "./search.js";

/** opencards/web/reasons.py seals them. */
async function unsealed(sealed) {
  const bytes = Uint8Array.from(atob(sealed), (letter) => letter.charCodeAt(0));
  const byCode = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  // A day that an earlier release published has reasons whose words this page lacks. The search serves it.
  if (!Object.values(byCode)[0].thoughts[0].look) return null;
  return new Map(Object.entries(byCode).map(([code, advice]) => [keyOf(readCode(code)), advice]));
}

/** What can be said with no reasoning. */
async function searched(position) {
  const { verdict, moves: [move] } = await solve(position);
  const cells = move ? Object.values(move).flat().filter(isCellName).slice(0, 1) : [];
  return { verdict, move, thoughts: [{ text: { key: move ? "page.hint.searched" : "page.loss.searched" }, cells, focus: cells, marks: [], depth: 0 }] };
}

/** A published day never changes, so its advice may use messages that a later release lacks. */
function isReadable({ thoughts }) {
  try {
    return thoughts.every(({ text }) => rendered(text));
  } catch {
    return false;
  }
}

/** Gives a function from a position of this puzzle to { verdict, move, thoughts }: why that move, or why none. */
export function adviser(sealed = null) {
  let shipped = null;
  return async (position) => {
    if (config.server) return post("api/advice", { position: codeOf(position) });
    // An old browser cannot unpack them, and still has the search.
    shipped ??= sealed && (await unsealed(sealed).catch(() => null));
    const advice = shipped?.get(keyOf(position));
    return advice && isReadable(advice) ? advice : searched(position);
  };
}
