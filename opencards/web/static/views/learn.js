// The tutorials. Each lesson is a tiny game to win, with its moves pointed out if it is `guided`.

import { h } from "../dom.js";
import { History } from "../play/history.js";
import { Table } from "../play/table.js";
import { solve } from "../search/oracle.js";
import { store } from "../storage.js";
import { t } from "../text/language.js";
import { failureText, gameTabs, link } from "../widgets.js";
import { notFound } from "./missing.js";

export const LESSONS = {
  65: [
    { code: "65:.../2G7G4G/...", guided: true },
    { code: "65:...5Y/5R5B..", guided: true },
    { code: "65:...5G/.4R../3B...", guided: true },
    { code: "65:4R4G../..../2B6B8B4B" },
    { code: "65:.3Y7Y6G/5B6R.4Y/.4R6B6Y" },
  ],
  52: [
    { code: "52:10R.10G1B10B.10Y1R,stock=1Y1G" },
    { code: "52:10B.10G1B.1G10Y1R,stock=1Y10R" },
    { code: "52:10G.10R.10B1G10Y1R,stock=1Y1B", guided: true },
    { code: "52:.20Y.20B.10B.10R/20R.20G.10Y.10G.,stock=2B1Y2G1G2Y1B2R1R" },
  ],
};

async function pointTheWay(table) {
  const { position } = table.history;
  try {
    const { moves } = await solve(position);
    if (table.history.position !== position) return;
    table.hinted = moves[0] ?? null;
    table.changed(null, table.note);
  } catch (error) {
    table.changed(null, { text: failureText(error), tone: "bad" });
  }
}

export function learnView(game = "65", number = "1") {
  const [lessons, step] = [LESSONS[game], Number(number)];
  const lesson = lessons?.[step - 1];
  if (!lesson) return notFound();
  const isLast = step === lessons.length;
  const onward = () => (isLast ? link("learn.finish", `#/daily/${game}`, "primary") : link("learn.next", `#/learn/${game}/${step + 1}`, "primary"));
  const table = new Table(new History(lesson.code), {
    winActions: () => [onward()],
    onMove(outcome) {
      if (outcome === "playing" && lesson.guided) pointTheWay(table);
      if (outcome !== "solved") return;
      table.actions.firstChild.focus();
      if (isLast) store(({ tutorials }) => (tutorials[game] = true));
    },
  });
  if (lesson.guided) pointTheWay(table);
  const dot = (_, n) =>
    h("a", { href: `#/learn/${game}/${n + 1}`, "aria-label": t("learn.step", { step: n + 1 }), "aria-current": n + 1 === step && "step" });
  return h(
    "section",
    { class: "learn" },
    gameTabs(Number(game), (each) => `#/learn/${each}`),
    h(
      "header",
      { class: "lesson" },
      h("div", {}, h("h1", {}, t(`lesson.${game}.${step}.title`)), h("nav", { class: "dots", "aria-label": t("learn.steps") }, lessons.map(dot))),
      h("p", {}, t(`lesson.${game}.${step}`)),
    ),
    table.element,
  );
}
