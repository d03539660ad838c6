// The views. `path` matches what follows "#/", and its groups go to `view`, which gives an element or a
// promise of one. `menu` is the entry of the menu that a view belongs to; `server` views need the API.

import { editorView } from "./editor/editor.js";
import { archiveView } from "./views/archive.js";
import { freshView } from "./views/fresh.js";
import { gamesView } from "./views/games.js";
import { guideView } from "./views/guide.js";
import { learnView } from "./views/learn.js";
import { codeView, dailyView, generatedView, savedView } from "./views/puzzle.js";
import { setupView } from "./views/setup.js";
import { statisticsView } from "./views/statistics.js";
import { tableView } from "./views/table.js";
import { todayView } from "./views/today.js";

export const ROUTES = [
  { path: /^$/, view: todayView, menu: "today" },
  { path: /^(daily|series|easy)\/(\d+)(?:\/([\d-]+)(?:\/(.+))?)?$/, view: dailyView },
  { path: /^archive(?:\/(daily|series|easy))?(?:\/(\d+)(?:\/([\d-]+))?)?$/, view: archiveView, menu: "archive" },
  { path: /^games$/, view: gamesView },
  { path: /^saved\/(.+)$/, view: savedView },
  { path: /^statistics(?:\/(\d+))?$/, view: statisticsView },
  { path: /^learn(?:\/(\d+)(?:\/(\w+))?)?$/, view: learnView, menu: "learn" },
  { path: /^new(?:\/(\d+))?$/, view: freshView, menu: "new", server: true },
  { path: /^setup\/(\d+)(?:\/(real))?$/, view: setupView, server: true },
  { path: /^table\/(\w+)(?:\/(replay))?$/, view: tableView, server: true },
  { path: /^guide\/(\d+)(?:\/(\w+))?$/, view: guideView, server: true },
  { path: /^puzzle\/(\d+)\/(\w+)\/(\d+)(?:\/(logic|luck)(?:\/(.+))?)?$/, view: generatedView },
  { path: /^play\/(.*)$/s, view: codeView },
  { path: /^editor(?:\/(.*))?$/s, view: editorView, menu: "editor", server: true },
];
