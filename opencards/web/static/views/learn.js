// The tutorials. Each lesson is a tiny game to win, with its moves pointed out if it is `guided`.

import { h } from "../dom.js";
import { lookOf } from "../play/games.js";
import { History } from "../play/history.js";
import { SolitaireTable } from "../play/solitaire.js";
import { GAMES } from "../rules/games.js";
import { solve } from "../search/oracle.js";
import { store } from "../storage.js";
import { t } from "../language.js";
import { failureText, gameTabs, link } from "../widgets.js";
import { notFound } from "./missing.js";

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

export function learnView(game = GAMES[0], number = "1") {
  const [lessons, step] = [lookOf({ game })?.lessons, Number(number)];
  const lesson = lessons?.[step - 1];
  if (!lesson) return notFound();
  const isLast = step === lessons.length;
  const onward = () => (isLast ? link("learn.finish", `#/daily/${game}`, "primary") : link("learn.next", `#/learn/${game}/${step + 1}`, "primary"));
  const table = new SolitaireTable(new History(lesson.code), {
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
