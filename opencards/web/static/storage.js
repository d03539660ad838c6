// Settings and progress, under one key of local storage. docs/extend/page.md describes the format.

const KEY = "opencards";
const FORMAT = 1;
const PARTS = ["settings", "tutorials", "games"];
const OTHER_GAMES_KEPT = 30;

let state = { format: FORMAT, settings: {}, tutorials: {}, games: {} };

/** Why progress is not being saved, as the key of a text, or null. */
export let storageFault = null;

function fail(key) {
  storageFault = key;
  dispatchEvent(new Event("storagefault"));
}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Read afresh each time, because another tab may have written. */
export function stored() {
  if (storageFault) return state;
  try {
    const text = localStorage.getItem(KEY);
    const found = parsed(text);
    if (found?.format > FORMAT) {
      fail("storage.newer");
    } else if (found?.format === FORMAT && PARTS.every((part) => isObject(found[part]))) {
      state = found;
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

export function storeGame(id, record) {
  store(({ games }) => {
    delete games[id];
    games[id] = record;
    // Those that were only looked at are the first to go.
    const worth = (key) => key === id || Boolean(games[key]?.moves?.length || games[key]?.pencil?.length);
    const others = Object.keys(games).filter((key) => !key.startsWith("daily/")).sort((a, b) => worth(a) - worth(b));
    for (const key of others.slice(0, -OTHER_GAMES_KEPT)) delete games[key];
  });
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
