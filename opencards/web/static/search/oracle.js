// Verdicts and reasons: from the server if there is one, and otherwise from a worker and what was shipped with a puzzle.

import { Failure, config, post } from "../backend.js";
import { rendered } from "../language.js";
import { isCellName } from "../rules/cards.js";
import { codeOf, readCode } from "../rules/code.js";
import { replay } from "../rules/games.js";
import { keyOf } from "./search.js";

const known = new Map();
let worker = null;

function askWorker(position) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => {
      worker = null;
      reject(new Failure("error.network"));
    };
    worker.postMessage(position, [port2]);
  });
}

/** { verdict, moves, witness }. A win is remembered along its length, so that hints follow one plan. */
export async function solve(position) {
  const code = codeOf(position);
  if (known.has(code)) return known.get(code);
  const result = await (config.server ? post("api/solve", { position: code }) : askWorker(position));
  if (result.verdict === "unknown") return result;
  replay(position, result.moves).forEach((later, made) =>
    known.set(codeOf(later), { ...result, moves: result.moves.slice(made) }),
  );
  return result;
}

/**
 * The index of the last of a game's positions that is known to be winnable, or -1. `certain` is false if a
 * later one was left undecided. A lost game stays lost, so halving finds it.
 */
export async function lastWinnable(positions) {
  let [low, high, certain] = [-1, positions.length, true];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const { verdict } = await solve(positions[middle]);
    if (verdict === "solvable") low = middle;
    else [high, certain] = [middle, verdict === "unsolvable"];
  }
  return { index: low, certain };
}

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
