// The lessons. Each is a small game to win, and may open every turn with a hint at the stage that it `opens`.

import { config, get } from "../backend.js";
import { editions } from "../days.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { hintAt } from "../play/advice.js";
import { History } from "../play/history.js";
import { SolitaireTable } from "../play/solitaire.js";
import { GAMES } from "../rules/games.js";
import { store } from "../storage.js";
import { gameTabs, link, notFound } from "../widgets.js";
import { lessonsOfTables } from "./guide.js";

export async function learnView(game = GAMES[0], number = "1") {
  if (!GAMES.includes(Number(game))) return notFound();
  const [{ lessons }, step] = [await get(`api/lessons/${Number(game)}.json`), Number(number)];
  if (!lessons[step - 1]) return notFound();
  const { name, code, par, sealed, opens } = lessons[step - 1];
  const isLast = step === lessons.length;
  const onward = () => (isLast ? link("learn.finish", `#/archive/${editions()[0]}/${game}`, "primary") : link("learn.next", `#/learn/${game}/${step + 1}`, "primary"));
  const table = new SolitaireTable(new History(code), {
    par,
    sealed,
    winActions: () => [onward()],
    onMove(outcome) {
      if (outcome === "playing" && opens === "move") table.volunteer(hintAt(opens));
      if (outcome !== "solved") return;
      table.actions.firstChild.focus();
      // The rules are learnt once the reasoning begins.
      if (isLast || lessons[step].opens === "where") store(({ tutorials }) => (tutorials[game] = true));
    },
  });
  if (opens) table.volunteer(hintAt(opens));
  const dot = (lesson, n) => {
    const label = `${t("learn.step", { step: n + 1 })}: ${t(`lesson.${game}.${lesson.name}.title`)}`;
    return h("a", { href: `#/learn/${game}/${n + 1}`, "aria-label": label, title: label, "aria-current": n + 1 === step && "step" });
  };
  return h(
    "section",
    { class: par ? "learn with-par" : "learn" },
    gameTabs(Number(game), (each) => `#/learn/${each}`),
    h(
      "header",
      { class: "lesson" },
      h("nav", { class: "dots", "aria-label": t("learn.steps") }, lessons.map(dot)),
      h("h1", {}, t(`lesson.${game}.${name}.title`)),
      h("p", {}, t(`lesson.${game}.${name}`)),
    ),
    table.element,
    config.server && lessonsOfTables(),
  );
}
