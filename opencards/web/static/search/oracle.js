// Verdicts and reasons: from the server if there is one, and otherwise from a worker and what was shipped with a puzzle.

import { Failure, config, get, post } from "../backend.js";
import { rendered, saying } from "../language.js";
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

/** opencards/web/reasons.py seals them. It throws if they use messages that this release lacks, or if the browser is too old. */
async function unsealed(sealed) {
  const bytes = Uint8Array.from(atob(sealed), (letter) => letter.charCodeAt(0));
  const byCode = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  for (const { look, text } of Object.values(byCode).flatMap(({ thoughts }) => thoughts)) [look, text].forEach(rendered);
  return new Map(Object.entries(byCode).map(([code, advice]) => [keyOf(readCode(code)), advice]));
}

/** A published day never changes, so a site puts fresh reasons for an old day in a file of their own. */
function shippedWith({ sealed, edition, game, date }) {
  const renewed = async () => unsealed((await get(`api/hints/${edition}/${game}/${date}.json`)).sealed);
  return sealed && unsealed(sealed).catch(renewed).catch(() => null);
}

/** What can be said with no reasoning. */
async function searched(position) {
  const { verdict, moves: [move] } = await solve(position);
  const cells = move ? Object.values(move).flat().filter(isCellName).slice(0, 1) : [];
  const text = saying(!move ? "loss.searched" : cells.length ? "hint.searched" : "hint.only");
  return { verdict, move, thoughts: [{ look: cells.length ? saying("hint.look", { cells }) : text, text, cells, focus: cells, marks: [], depth: 0 }] };
}

/** Gives a function from a position of this puzzle to { verdict, move, thoughts }: why that move, or why none. */
export function adviser(puzzle) {
  let shipped = null;
  return async (position) => {
    if (config.server) return post("api/advice", { position: codeOf(position) });
    shipped ??= await shippedWith(puzzle);
    return shipped?.get(keyOf(position)) ?? searched(position);
  };
}
