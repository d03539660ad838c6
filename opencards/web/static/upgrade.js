// What older releases stored, and storage.js cannot convert by itself, is converted once as the page loads.

import { config, get, isPublished } from "./backend.js";
import { keepDraft } from "./editor/drafts.js";
import { Draft } from "./editor/draft.js";
import { readCode } from "./rules/code.js";
import { store, stored } from "./storage.js";

const SERIES_GAME = /^daily\/(\d+)\/([\d-]+)\/(.*)$/s;
const SERIES_ID = /^(opencards|id-[0-9a-f]{32})$/;

/** The editor's deal used to last only as long as the tab. */
function keepDraftOfTab() {
  const code = sessionStorage.getItem("opencards.editor");
  sessionStorage.removeItem("opencards.editor");
  if (code) keepDraft(new Draft(readCode(code)));
}

/** As `series_id` in opencards/web/series.py. */
async function seriesId(name) {
  const bytes = (text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(name.normalize("NFC")), "PBKDF2", false, ["deriveBits"]);
  const bits = await crypto.subtle.deriveBits({ name: "PBKDF2", hash: "SHA-256", salt: bytes("opencards series"), iterations: 600_000 }, key, 128);
  return `id-${[...new Uint8Array(bits)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Sites on one origin share their storage. Plain HTTP has no cryptography, so there a stored puzzle is compared. */
async function isThisSeries(name, keys) {
  if (crypto.subtle) return (await seriesId(name)) === config.series;
  const [key, game, date] = keys.findLast(([, , day]) => isPublished(day)) ?? [];
  return Boolean(key) && (await get(`api/series/${game}/${date}.json`)).code === stored().games[key]?.code;
}

/** Games were stored under the series' name, which a site does not tell. They move to its id. */
async function renameSeries() {
  if (!config.series?.startsWith("id-")) return;
  const others = () => stored().otherSeries?.[config.series] ?? [];
  const keys = Object.keys(stored().games).map((key) => SERIES_GAME.exec(key)).filter(Boolean);
  for (const name of new Set(keys.map((key) => key[3]))) {
    if (SERIES_ID.test(name) || others().includes(name)) continue;
    const named = keys.filter((key) => key[3] === name);
    const isOurs = await isThisSeries(name, named);
    const checked = [...others(), name];
    store((state) => {
      if (!isOurs) state.otherSeries = { ...state.otherSeries, [config.series]: checked };
      for (const [old, game, date] of isOurs ? named : []) {
        const key = `daily/${game}/${date}/${config.series}`;
        if (!state.games[key]?.won && old in state.games) state.games[key] = state.games[old];
        delete state.games[old];
      }
    });
  }
}

/** A step that fails must not keep the player from the page. What it left undone is tried at the next load. */
export async function upgradeStorage() {
  await Promise.allSettled([keepDraftOfTab, renameSeries].map(async (step) => step()));
}
