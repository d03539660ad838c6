// Settings and progress, under one key of local storage. docs/extend/page.md describes the format.

import { today } from "./dates.js";
import { isCellName } from "./rules/cards.js";
import { isCode } from "./rules/code.js";

const KEY = "opencards";
export const FORMAT = 2;
const PARTS = ["settings", "lessons", "games", "tables"];
const UNTOUCHED_KEPT = 30;

// Format 1 noted only that a player had been through a game's rules. These were the lessons on them.
const TUTORIALS = { 65: ["take", "shift", "run", "part", "joined", "par"], 52: ["place", "lift", "choose"] };

let state = { format: FORMAT, ...Object.fromEntries(PARTS.map((part) => [part, {}])) };
let hasAskedToPersist = false;

/** Why progress is not being saved, as the key of a text, or null. */
export let storageFault = null;

function fail(key) {
  storageFault = key;
  dispatchEvent(new Event("storagefault"));
}

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const wholeNumber = (value) => (Number.isInteger(value) && value > 0 ? value : 0);
const listOf = (value) => (Array.isArray(value) ? value : []);
const isMark = (mark) => typeof mark?.kind === "string" && Array.isArray(mark.cells) && mark.cells.every(isCellName);

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** `seconds` is null if the game was begun before there was a timer. */
const helpIn = ({ hints, undos, revealed, seconds, trail }) => ({
  hints: wholeNumber(hints),
  undos: wholeNumber(undos),
  revealed: revealed === true,
  seconds: seconds === null ? null : wholeNumber(seconds),
  trail: typeof trail === "string" ? trail : "",
});

/** A game's record with every field in order, whatever was found. It is null if the cards are not there. */
export function mended(found) {
  if (!isCode(found?.code)) return null;
  const { code, about, moves, made, helped, begun, on, won, pencil } = found;
  return {
    code,
    about: isObject(about) ? about : {},
    moves: listOf(moves),
    made: wholeNumber(made),
    ...helpIn(found),
    helped: listOf(helped),
    begun: begun ?? today(),
    on: on ?? begun ?? today(),
    won: isObject(won) ? { on: won.on, moves: wholeNumber(won.moves), ...helpIn(won) } : null,
    pencil: listOf(pencil).filter(isMark),
  };
}

function gameFromFormat1(game) {
  const kind = String(game.code).startsWith("52:") ? "pair" : "together";
  const pencil = listOf(game.pencil).map((cells) => ({ kind, cells }));
  return { seconds: game.moves?.length ? null : 0, ...game, pencil, won: game.won && { seconds: null, ...game.won } };
}

function fromFormat1({ settings: { table, ...settings }, tutorials, games, tables, ...rest }) {
  const lessons = Object.entries(TUTORIALS).flatMap(([game, names]) => (tutorials[game] ? names : []).map((name) => [`${game}/${name}`, true]));
  const records = Object.entries(games).filter(([, game]) => isObject(game)).map(([id, game]) => [id, gameFromFormat1(game)]);
  // Only unfinished tables were listed, and at first only the last one's id was kept.
  const last = table && { [table]: { game: null, isOver: Boolean(tables) } };
  return { ...rest, format: 2, settings, lessons: Object.fromEntries(lessons), games: Object.fromEntries(records), tables: { ...last, ...tables } };
}

/** Progress of this or an earlier format, in this format. It is null for anything else. */
export function inPresentFormat(found) {
  const has = (parts) => parts.every((part) => isObject(found[part]));
  if (found?.format === 1 && has(["settings", "tutorials", "games"])) return fromFormat1(found);
  return found?.format === FORMAT && has(PARTS) ? found : null;
}

/** Read afresh each time, because another tab may have written. */
export function stored() {
  if (storageFault) return state;
  try {
    const text = localStorage.getItem(KEY);
    const found = parsed(text);
    const present = inPresentFormat(found);
    if (found?.format > FORMAT) {
      fail("storage.newer");
    } else if (present) {
      state = present;
      if (present !== found) localStorage.setItem(KEY, JSON.stringify(state));
    } else if (text !== null) {
      localStorage.setItem(`${KEY}.unreadable`, text);
      localStorage.removeItem(KEY);
    }
  } catch {
    fail("storage.blocked");
  }
  return state;
}

export function store(change) {
  change(stored());
  if (storageFault) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(state));
  } catch {
    fail("storage.blocked");
  }
}

/** A browser may clear a site that is not visited. Some ask the player about this, so it waits for something to lose. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export const savedGame = (id) => mended(stored().games[id]);

/** Whether the player has done more than look at it. */
export const isTouched = (game) => Boolean(game?.moves?.length || game?.pencil?.some?.((mark) => mark?.cells?.length) || game?.hints || game?.revealed || game?.won);

export function storeGame(id, record) {
  store(({ games }) => {
    delete games[id];
    games[id] = record;
    const untouched = Object.keys(games).filter((key) => !isTouched(games[key]));
    for (const key of untouched.slice(0, -UNTOUCHED_KEPT)) delete games[key];
  });
  if (isTouched(record)) askToPersist();
}

/** List a game on the server, as { game, made, isOver }. With no `entry`, forget it. */
export function rememberTable(id, entry) {
  store(({ tables }) => {
    delete tables[id];
    if (entry) tables[id] = { ...entry, on: today() };
  });
  if (entry?.made) askToPersist();
}

/** What this tab alone remembers over a reload. It is a convenience, so a failure is not announced. */
export function inTab(name) {
  try {
    return parsed(sessionStorage.getItem(`${KEY}.${name}`));
  } catch {
    return null;
  }
}

export function keepInTab(name, value) {
  try {
    sessionStorage.setItem(`${KEY}.${name}`, JSON.stringify(value));
  } catch {}
}
