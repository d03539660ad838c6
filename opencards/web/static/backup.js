// Progress as a file, to keep or to take to another browser. Importing adds to what is here, and replaces nothing.

import { Failure } from "./backend.js";
import { today } from "./dates.js";
import { countsFor, dayOf } from "./days.js";
import { downloadJson } from "./dom.js";
import { hashOf } from "./play/history.js";
import { FORMAT, askToPersist, inPresentFormat, isObject, isTouched, mended, parsed, store, stored } from "./storage.js";
import { upgradeStorage } from "./upgrade.js";

const MOST_BYTES = 20_000_000; // several times what a browser stores

export const exportProgress = () => downloadJson(stored(), `opencards-progress-${today()}.json`);

const texts = (list) => list.map((each) => JSON.stringify(each));

/** Objects are merged key by key and lists are joined. Of two plain values, this browser's stays. */
function joined(ours, theirs) {
  if (Array.isArray(ours) && Array.isArray(theirs)) return [...theirs.filter((each) => !texts(ours).includes(JSON.stringify(each))), ...ours];
  if (!isObject(ours) || !isObject(theirs)) return ours === undefined ? theirs : ours;
  const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
  return Object.fromEntries(Object.keys({ ...theirs, ...ours }).map((key) => [key, joined(own(ours, key), own(theirs, key))]));
}

/** A win that counts for the streak leads, then any win, and then the longer game. */
function rankOf(id, game) {
  const win = game.won ? 1 + countsFor(game, dayOf(id)?.date) : 0;
  return 1000 * win + (win ? 0 : game.moves.length);
}

/** Whether `other` has no move, mark or win that `game` lacks. A win ends the need for marks. */
function covers(game, other) {
  if (game.code !== other.code) return !isTouched(other);
  const [moves, marks] = [texts(game.moves), texts(game.pencil)];
  const hasMarks = game.won || texts(other.pencil).every((mark) => marks.includes(mark));
  return texts(other.moves).every((move, n) => move === moves[n]) && hasMarks && (!other.won || JSON.stringify(game.won) === JSON.stringify(other.won));
}

/** Of two different games under one id, the one that is behind is kept as a copy. */
function addGame(games, id, theirs) {
  const ours = mended(games[id]);
  if (!ours) return void (games[id] = theirs);
  const leads = rankOf(id, theirs) > rankOf(id, ours) || (covers(theirs, ours) && !covers(ours, theirs));
  const [first, second] = leads ? [theirs, ours] : [ours, theirs];
  if (!covers(first, second)) games[`copy/${hashOf(JSON.stringify([second.code, second.moves, second.pencil, second.won]))}`] ??= second;
  if (first.code === second.code) {
    const most = (count) => Math.max(first[count], second[count]);
    Object.assign(first, { hints: most("hints"), undos: most("undos"), revealed: first.revealed || second.revealed });
  }
  games[id] = first;
}

/** Gives how many games the file has, and how many more were too damaged to read. */
export async function importProgress(file) {
  const text = file.size <= MOST_BYTES ? await file.text() : "";
  const found = parsed(text);
  if (found?.format > FORMAT && found.games) throw new Failure("backup.newer");
  const progress = inPresentFormat(found);
  if (!progress) throw new Failure(!found && /^\s*\{\s*"format"/.test(text) ? "backup.damaged" : "backup.foreign");
  const { games, tables, ...rest } = progress;
  const whole = Object.entries(games).map(([id, game]) => [id, mended(game)]).filter(([id, game]) => game && id.includes("/"));
  const seats = Object.entries(tables).filter(([, entry]) => isObject(entry));
  store((state) => {
    Object.assign(state, joined(state, rest));
    for (const [id, game] of whole) addGame(state.games, id, game);
    state.tables = { ...state.tables, ...Object.fromEntries(seats.filter(([id, { made }]) => !state.tables[id] || made > state.tables[id].made)) };
  });
  askToPersist();
  await upgradeStorage();
  return { count: whole.filter(([, game]) => isTouched(game)).length + seats.length, damaged: Object.keys(games).length - whole.length };
}
