// Verdicts for the page: from the server if there is one, and otherwise from a worker.

import { Failure, config, post } from "../backend.js";
import { codeOf } from "../rules/code.js";
import { replay } from "../rules/games.js";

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
