// Makes the document show a screen. It reads nothing else, so nothing on the page can be left from another.

import { sizeOf } from "./board";
import { describer } from "./describe";
import { all, draw, fill, find, write } from "./dom";
import { showForm } from "./form";
import type { Grid } from "./grid";
import { canUse } from "./question";
import type { Failure, Language } from "./replies";
import { commandLine, regionsFor } from "./request";
import { onBoard, pictureOf, type Screen } from "./screen";
import { type Word, word } from "./words";

export function render(screen: Screen, grid: Grid): void {
  showForm(screen.question, screen.language);
  showBoard(screen, grid);
  showTools(screen);
  showAnswer(screen);
  showWalk(screen);
  showKey(screen);
  translate(screen.language);
}

function translate(language: Language): void {
  // Setting it, even to the same, restyles every cell.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  for (const element of all("[data-text]")) write(element, word(element.dataset.text as Word, language));
  for (const element of all("[data-label]")) element.ariaLabel = word(element.dataset.label as Word, language);
}

/** A disabled button would lose the focus. */
function dim(id: string, isDimmed: boolean): void {
  find(id).ariaDisabled = String(isDimmed);
}

function explained({ cause, detail }: Failure, language: Language): string {
  return `${word(cause, language)}\n${detail?.[language] ?? ""}`.trim();
}

function showBoard(screen: Screen, grid: Grid): void {
  const { question, language } = screen;
  const shown = onBoard(screen);
  const size = sizeOf(question.board);
  grid.show(question.board, regionsFor(question), describer(shown?.json, size, language));
  draw(find("picture"), shown?.picture[language].bare);

  const stage = find("stage");
  stage.classList.toggle("dividing", screen.brush === "region");
  stage.style.setProperty("--rows", String(size[0]));
  stage.style.setProperty("--columns", String(size[1]));
  stage.style.setProperty("--zoom", String(screen.zoom));
  for (const [axis, field] of [find("rows"), find("columns")].entries()) {
    if (field !== document.activeElement) fill(field, String(size[axis]));
  }
}

function showTools({ question, language, brush, zoom, canUndo, notice, pasteFault }: Screen): void {
  for (const choice of all<HTMLInputElement>("[name=brush]")) choice.checked = choice.value === brush;
  find("fixed-brush").hidden = !canUse("@", question);
  find("given-brush").hidden = !canUse("given", question);
  find("region-brush").hidden = !canUse("region", question);
  dim("undo", !canUndo);
  dim("zoom-out", zoom === 1);
  write(find("notice"), notice && word(notice, language));
  const fault = pasteFault === "tooWide" ? word(pasteFault, language) : pasteFault && explained(pasteFault, language);
  write(find("paste-fault"), fault);
}

function countsBySize(json: string): string[] {
  const counts: string[] = JSON.parse(json).by_size ?? [];
  return counts.map((count, size) => `${size}: ${count}`);
}

function showAnswer({ question, language, answer, sample, busy }: Screen): void {
  const found = answer?.kind === "answer" ? answer : undefined;
  const failure = answer?.kind === "failure" ? answer : undefined;
  const waiting = busy && word(busy.isUnpredictable ? "unpredictable" : "working", language);
  write(find("headline"), found?.words[language].headline ?? (failure ? word(failure.cause, language) : waiting));
  find("verdict").classList.toggle("plain", !found);
  write(find("fault"), failure?.detail?.[language]);
  write(find("notes"), found && [found.words[language].notes, ...countsBySize(found.json)].join("\n").trim());
  const sampled = sample?.kind === "failure" ? explained(sample, language) : sample && word("sampled", language);
  write(find("sample-note"), sample?.kind === "failure" ? `${word("noSample", language)} ${sampled}` : sampled);

  find("busy").hidden = !busy;
  if (busy?.done === undefined) find("progress").removeAttribute("value");
  else find("progress").setAttribute("value", String(busy.done));
  find("retry").hidden = failure?.cause !== "cancelled" && failure?.cause !== "unloaded";
  find("sample").hidden = !found?.canSample;
  find("walk").hidden = !found?.frames;
  find("save-svg").hidden = find("save-json").hidden = !found;
  find("forced").disabled = found?.canForce === false;

  find("command-box").hidden = failure?.cause === "impossible";
  if (failure?.cause === "tooLarge") find<HTMLDetailsElement>("command-box").open = true;
  write(find("command"), commandLine(question, found?.canForce ?? false));
}

function showWalk(screen: Screen): void {
  const { walk, answer, language } = screen;
  find("steps").hidden = !walk;
  find("drawing").hidden = walk !== undefined;
  if (!walk || answer?.kind !== "answer") return;
  const { frame, step } = walk;
  write(find("frame"), `${frame + 1} / ${answer.frames}`);
  write(find("step-words"), step.kind === "step" ? step.words[language].step.trim() : explained(step, language));
  write(find("step-colours"), step.kind === "step" ? step.words[language].colours : "");
  draw(find("step-picture"), step.kind === "step" ? step.picture[language].bare : "");
  dim("back", frame === 0);
  dim("next", frame === answer.frames - 1);
}

function showKey(screen: Screen): void {
  const entry = ([svg, meaning]: [string, string]) => {
    const item = document.createElement("li");
    const sample = Object.assign(document.createElement("span"), { ariaHidden: "true" });
    draw(sample, svg);
    item.append(sample, meaning);
    return item;
  };
  find("key").replaceChildren(...(pictureOf(screen)?.key ?? []).map(entry));
}
