// The window that follows a win, and the result to share. That names no card, cell or move.

import { config } from "../backend.js";
import { fill, h } from "../dom.js";
import { totals } from "../progress.js";
import { GRADES } from "../rules/games.js";
import { storageFault } from "../storage.js";
import { dateText, t } from "../language.js";
import { button, icon } from "../widgets.js";

function shareText({ game, date, grade, par, route }, won) {
  const level = GRADES.indexOf(grade) + 1;
  const streak = date ? totals().streak : 0;
  const moves = t("share.moves", { count: won.moves }) + (won.moves === par ? " ⭐" : "");
  const lines = [
    `${config.title} · ${t(`game.${game}`)}`,
    [date && dateText(date, { dateStyle: "medium" }), grade && `${"🟪".repeat(level)}${"⬜".repeat(5 - level)} ${t(`grade.${grade}`)}`],
    [`✅ ${moves}`, `💡 ${won.hints}`, `↩️ ${won.undos}`, won.revealed && `👀 ${t("share.revealed")}`, streak > 1 && `🔥 ${streak}`],
    new URL(route, location.href).href,
  ];
  return lines.map((line) => [line].flat().filter(Boolean).join(" · ")).filter(Boolean).join("\n");
}

async function share(text, report) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    fill(report, t("share.copied"));
  } catch (error) {
    if (error.name === "AbortError") return;
    // A page that came by plain HTTP has no clipboard.
    const box = h("textarea", { readonly: true, rows: 5, "aria-label": t("share") }, text);
    fill(report, t("share.byHand"), box);
    box.select();
  }
}

export const figures = (entries) =>
  h("dl", { class: "figures" }, Object.entries(entries).map(([key, value]) => h("div", {}, h("dt", {}, t(`figure.${key}`)), h("dd", {}, value))));

export function showResult(parent, puzzle, won, onward) {
  const report = h("p", { class: "muted", role: "status" });
  const praise = won.revealed ? "revealed" : won.hints ? "helped" : won.moves === puzzle.par && !won.undos ? "perfect" : "unaided";
  const close = h("button", { class: "round corner", type: "button", "aria-label": t("close"), onclick: () => dialog.close() }, icon("close"));
  const dialog = h(
    "dialog",
    { class: "sheet result", "aria-labelledby": "result-title", onclose: () => dialog.remove() },
    h("span", { class: "medal" }, icon("done")),
    h("h2", { id: "result-title" }, t(`won.${puzzle.game}`)),
    h("p", { class: "muted" }, t(`praise.${praise}`)),
    figures({ moves: won.moves, hints: won.hints, undos: won.undos, ...(puzzle.date && { streak: totals().streak }) }),
    h("div", { class: "actions" }, button("share", () => share(shareText(puzzle, won), report), "primary"), onward),
    storageFault && h("p", { class: "fault" }, t(storageFault)),
    report,
    close,
  );
  parent.append(dialog);
  dialog.showModal();
}
