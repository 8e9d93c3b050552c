// Makes the document show a screen. It reads nothing else, so nothing on the page can be left from another.

import { sizeOf } from "./board";
import { describer } from "./describe";
import { all, draw, fill, find, write } from "./dom";
import { showForm } from "./form";
import { Geometry } from "./geometry";
import type { Grid } from "./grid";
import { explained, translate } from "./language";
import { applies, canUse, usedWrap } from "./question";
import { commandLine, regionsFor, weightsFor } from "./request";
import { onBoard, pictureOf, type Screen } from "./screen";
import { word } from "./words";

export function render(screen: Screen, grid: Grid): void {
  showForm(screen.question, screen.language);
  showBoard(screen, grid);
  showTools(screen);
  showPaste(screen);
  showAnswer(screen);
  showWalk(screen);
  showKey(screen);
  translate(screen.language);
}

/** A disabled button would lose the focus. */
function dim(id: string, isDimmed: boolean): void {
  find(id).ariaDisabled = String(isDimmed);
}

function showBoard(screen: Screen, grid: Grid): void {
  const { question, language } = screen;
  const json = screen.showsSecond ? undefined : onBoard(screen)?.json;
  const size = sizeOf(question.board);
  grid.show(
    { ...question, regions: regionsFor(question), weights: weightsFor(question) },
    describer(json, size, language),
  );
  const geometry = new Geometry(question);
  draw(find("picture"), pictureOf({ ...screen, walk: undefined })?.bare);
  find("picture").style.inset = geometry.insetOfPicture(usedWrap(question) === "flat");

  const stage = find("stage");
  stage.classList.toggle("dividing", screen.brush === "region");
  if (stage.dataset.grid !== question.grid) stage.dataset.grid = question.grid;
  stage.style.setProperty("--aspect", String(geometry.aspect()));
  stage.style.setProperty("--rows", String(size[0]));
  stage.style.setProperty("--columns", String(size[1]));
  stage.style.setProperty("--zoom", String(screen.zoom));
  for (const [axis, field] of [find("rows"), find("columns")].entries()) {
    if (field !== document.activeElement) fill(field, String(size[axis]));
  }
}

function showTools({ question, language, brush, zoom, canUndo, canRedo, notice }: Screen): void {
  for (const choice of all<HTMLInputElement>("[name=brush]")) choice.checked = choice.value === brush;
  find("fixed-brush").hidden = !canUse("@", question);
  find("given-brush").hidden = !canUse("given", question);
  find("region-brush").hidden = !canUse("region", question);
  find("weight-brush").hidden = !canUse("weight", question);
  dim("undo", !canUndo);
  dim("redo", !canRedo);
  dim("zoom-out", zoom === 1);
  write(find("notice"), notice && word(notice, language));
  write(find("attacks"), applies("piece", question) ? word("attacks", language) : "");
}

function showPaste({ language, pasteFault, pastedPuzzle }: Screen): void {
  find("as-puzzle").hidden = !pastedPuzzle;
  if (pastedPuzzle) find<HTMLAnchorElement>("as-puzzle").href = pastedPuzzle;
  const fault = pasteFault === "tooWide" ? word(pasteFault, language) : pasteFault && explained(pasteFault, language);
  write(find("paste-fault"), fault);
}

function countsBySize(json: string): string[] {
  const counts: string[] = JSON.parse(json).by_size ?? [];
  return counts.map((count, size) => `${size}: ${count}`);
}

function showAnswer({ question, language, answer, sample, busy, showsSecond }: Screen): void {
  const found = answer?.kind === "answer" ? answer : undefined;
  const failure = answer?.kind === "failure" ? answer : undefined;
  const waiting = busy && word(busy.news ?? "working", language);
  write(find("headline"), found?.words[language].headline ?? (failure ? word(failure.cause, language) : waiting));
  find("verdict").classList.toggle("plain", !found);
  write(find("fault"), failure?.detail?.[language]);
  write(find("notes"), found && [found.words[language].notes, ...countsBySize(found.json)].join("\n").trim());
  const sampled = sample?.kind === "failure" ? explained(sample, language) : sample && word("sampled", language);
  write(find("sample-note"), sample?.kind === "failure" ? `${word("noSample", language)} ${sampled}` : sampled);
  const isUnique: boolean | undefined = found && JSON.parse(found.json).unique;
  write(find("uniqueness"), isUnique === undefined ? "" : word(isUnique ? "isUnique" : "isNotUnique", language));
  find("second").hidden = !found?.second;
  write(find("second"), word(showsSecond ? "showFirst" : "showSecond", language));

  find("busy").hidden = !busy;
  if (busy?.done === undefined) find("progress").removeAttribute("value");
  else find("progress").setAttribute("value", String(busy.done));
  find("retry").hidden = failure?.cause !== "cancelled" && failure?.cause !== "unloaded";
  find("sample").hidden = !found?.canSample;
  find("walk").hidden = !found?.frames;
  find("save-svg").hidden = find("save-json").hidden = !found;
  find("forced").disabled = found?.canForce === false;

  find("command-box").hidden = failure?.cause === "impossible" || failure?.cause === "pastLimit";
  const isTooLarge = [answer, sample].some((reply) => reply?.kind === "failure" && reply.cause === "tooLarge");
  if (isTooLarge) find<HTMLDetailsElement>("command-box").open = true;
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
  find("step-picture").style.setProperty("--zoom", String(screen.zoom));
  dim("back", frame === 0);
  for (const id of ["next", "to-end"]) dim(id, frame === answer.frames - 1);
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
