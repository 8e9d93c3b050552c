// Turns what the user does into the next screen.

import { Address } from "./address";
import {
  BOARD_ROW,
  type Cell,
  FILLERS,
  isWellFormed,
  MAX_SIDE,
  orUnpainted,
  painted,
  REGIONS,
  resized,
  sizeOf,
  symbolAt,
} from "./board";
import { all, download, find } from "./dom";
import { listenToForm } from "./form";
import { GALLERY } from "./gallery";
import { Grid } from "./grid";
import { History } from "./history";
import { savedLanguage, switched } from "./language";
import { fromLink, toLink } from "./link";
import { puzzleLink } from "./puzzle/link";
import { canUse, DEFAULT, hasColours, type Question } from "./question";
import { render } from "./render";
import type { Message, Replies } from "./replies";
import { modulusFor, toRequest, weightRows } from "./request";
import { onBoard, pictureOf, type Screen } from "./screen";
import { Solver } from "./solver";

const MAX_ZOOM = 8;
const SEEDS = 1e9;
/** The brushes that paint a grid other than the board. */
const LAYERS: Record<string, keyof typeof FILLERS | undefined> = { region: "regions", weight: "weights" };

const edits = new History();
const address = new Address();
let screen: Screen = { question: DEFAULT, language: savedLanguage(), brush: "#", zoom: 1, ...edits.reach };
/** The step that was last asked for, which may not be on screen yet. */
let wantedFrame = 0;

const grid = new Grid(find("board"), { start: startStroke, fingerDrags: () => find("finger-drags").checked });
const solver = new Solver((busy) => show({ busy }));
/** Pasted text has a worker of its own, so that reading it leaves the answer alone. */
const reader = new Solver();

function show(changes: Partial<Screen>): void {
  screen = { ...screen, ...changes, ...edits.reach };
  render(screen, grid);
}

function messageFor(question: Question): Omit<Message, "want" | "number"> {
  const { proof, forced } = question;
  return { request: toRequest(question), modulus: modulusFor(question), weights: weightRows(question), proof, forced };
}

function ask<Want extends keyof Replies & Message["want"]>(want: Want, number = 0) {
  return solver.ask({ ...messageFor(screen.question), want, number });
}

/** Puts a question on screen, and then what the solver makes of it. */
async function pose(question: Question): Promise<void> {
  const isSame = JSON.stringify(messageFor(question)) === JSON.stringify(messageFor(screen.question));
  const answer = isSame && screen.answer?.kind === "answer" ? screen.answer : undefined;
  const brush = canUse(screen.brush, question) ? screen.brush : "#";
  // With no new job to replace it, one for the last question would still be shown.
  if (answer) solver.abandon();
  show({ question, answer, brush, sample: undefined, walk: undefined, showsSecond: false });
  if (!answer) show({ answer: await ask("answer") });
  if (question.seed && screen.answer?.kind === "answer" && screen.answer.canSample) {
    show({ sample: await ask("sample", Number(question.seed)) });
  }
}

function revise(question?: Question): void {
  if (!question) return;
  screen = { ...screen, notice: undefined };
  pose(question);
  address.replace(toLink(question));
}

function edit(changes: Partial<Question>, group?: unknown): void {
  const question = { ...screen.question, seed: "", ...changes };
  if (toLink(question) === toLink(screen.question) && screen.answer) return;
  edits.leave(screen.question, group);
  revise(question);
}

/** An example gets its own place in the browser's history, so that Back returns to the drawing. */
function openExample(example: Partial<Question>): void {
  const question = { ...DEFAULT, ...example };
  address.push(toLink(question));
  screen = { ...screen, zoom: 1 };
  edit(question);
}

/** The address stays as it is until the next edit. A damaged one is not answered. */
function openAddress(isFirst: boolean): void {
  address.forget();
  const link = fromLink(location.hash);
  screen = { ...screen, notice: link.kind === "whole" ? undefined : link.kind };
  if (link.kind !== "damaged") {
    if (!isFirst) edits.visit(screen.question, link.question);
    pose(link.question);
    return;
  }
  solver.abandon();
  show({ answer: undefined, sample: undefined, walk: undefined });
}

/** A stroke that starts on what the brush paints clears cells instead. */
function startStroke(first: Cell, typed?: string): (cells: Cell[]) => void {
  const { question, brush } = screen;
  const layer = typed === undefined ? LAYERS[brush] : undefined;
  const chosen = layer || brush === "given" ? find(brush).value : brush;
  const clears = !layer && symbolAt(question.board, first) === chosen;
  const symbol = typed ?? (clears ? "." : chosen);
  const extend = (cells: Cell[]) => {
    const { board } = screen.question;
    if (!layer) return edit({ board: painted(board, cells, symbol) }, extend);
    const before = resized(screen.question[layer], sizeOf(board), FILLERS[layer]);
    edit({ [layer]: orUnpainted(painted(before, cells, symbol), FILLERS[layer]) }, extend);
  };
  extend([first]);
  return extend;
}

function withBoard(board: string): Partial<Question> {
  const fitted = (layer: keyof typeof FILLERS) =>
    orUnpainted(resized(screen.question[layer], sizeOf(board), FILLERS[layer]), FILLERS[layer]);
  return { board, regions: fitted("regions"), weights: fitted("weights") };
}

/** A field that holds no size goes back to the board's own. */
function resize(): void {
  const size = sizeOf(screen.question.board);
  for (const [axis, field] of [find("rows"), find("columns")].entries()) {
    if (field.valueAsNumber >= 1) size[axis] = Math.min(Math.floor(field.valueAsNumber), MAX_SIDE);
    field.value = String(size[axis]);
  }
  edit(withBoard(resized(screen.question.board, size)));
}

async function loadText(): Promise<void> {
  const [open, hole, wall, fixed] = ["open", "hole", "wall", "fixed"].map((name) => find(`${name}-symbols`).value);
  const { value: text } = find("text");
  const request = {
    task: hasColours(screen.question) ? "colourings" : "place",
    board: { name: "", text },
    ...{ open, hole, wall, fixed: fixed || "@" },
  };
  const reply = await reader.ask({ ...messageFor(DEFAULT), request, want: "read", number: 0 });
  if (reply.kind === "failure") show({ pasteFault: reply });
  else if (!isWellFormed(reply.board, BOARD_ROW)) show({ pasteFault: "tooWide" });
  else {
    show({ pasteFault: undefined });
    edit(withBoard(reply.board));
  }
  await offerAsPuzzle(text);
}

/** A Sudoku or a puzz.link address gets its rules only on the page of puzzles. */
async function offerAsPuzzle(text: string): Promise<void> {
  const reply = await reader.ask({ want: "puzzle", genre: "sudoku", text });
  if (reply.kind === "failure" || find("text").value !== text) return;
  // A board of 0s and 1s, or a blank one under its size, reads as a Sudoku too.
  const hasClues = reply.genre !== "sudoku" || /[2-9]/.test(String(reply.parts));
  if (hasClues) show({ pastedPuzzle: `puzzle.html${puzzleLink(reply.genre, reply.text)}` });
}

async function showStep(wanted: number): Promise<void> {
  if (screen.answer?.kind !== "answer") return;
  const frame = Math.min(Math.max(wanted, 0), screen.answer.frames - 1);
  wantedFrame = frame;
  show({ walk: { frame, step: await ask("step", frame) } });
}

const zoomIn = () => show({ zoom: Math.min(2 * screen.zoom, MAX_ZOOM) });
const zoomOut = () => show({ zoom: Math.max(screen.zoom / 2, 1) });

const actions: Record<string, () => unknown> = {
  undo: () => revise(edits.undo(screen.question)),
  redo: () => revise(edits.redo(screen.question)),
  clear: () => edit({ board: resized("", sizeOf(screen.question.board)), regions: "", weights: "" }),
  "zoom-in": zoomIn,
  "zoom-out": zoomOut,
  "step-zoom-in": zoomIn,
  "step-zoom-out": zoomOut,
  second: () => show({ showsSecond: !screen.showsSecond }),
  load: loadText,
  cancel: () => solver.cancel(),
  retry: () => pose(screen.question),
  sample: () => {
    edit({ seed: String(Math.floor(Math.random() * SEEDS)) });
    find("viewport").scrollIntoView({ block: "nearest" });
  },
  walk: async () => {
    await showStep(0);
    find("next").focus({ preventScroll: true });
    find("steps").scrollIntoView();
  },
  back: () => showStep(wantedFrame - 1),
  next: () => showStep(wantedFrame + 1),
  "to-end": () => showStep(Infinity),
  "close-steps": () => {
    // A step that is still on its way must not open them again.
    solver.abandon();
    show({ walk: undefined });
    find("walk").focus({ preventScroll: true });
  },
  "save-svg": () => download("qipan.svg", "image/svg+xml", pictureOf(screen)?.whole ?? ""),
  "save-json": () => download("qipan.json", "application/json", onBoard(screen)?.json ?? ""),
  language: () => show({ language: switched(screen.language) }),
};

for (const [id, action] of Object.entries(actions)) find(id).onclick = action;
for (const [name, example] of Object.entries(GALLERY)) {
  const button = Object.assign(document.createElement("button"), { onclick: () => openExample(example) });
  button.dataset.text = name;
  find("gallery").append(button);
}
find("given").append(...[..."0123456789"].map((digit) => new Option(digit, digit, false, digit === "1")));
find("weight").append(...[..."0123456789"].map((digit) => new Option(digit, digit, false, digit === "5")));
find("region").append(...[...REGIONS].map((letter) => new Option(letter, letter, false, letter === "b")));
for (const choice of all<HTMLInputElement>("[name=brush]")) choice.onchange = () => show({ brush: choice.value });
for (const brush of ["given", "region", "weight"]) find(brush).onchange = () => show({ brush });
find("rows").onchange = find("columns").onchange = resize;
listenToForm(() => screen.question, edit);
// Typing is undone a field at a time.
find("question").addEventListener("focusout", ({ target }) => edits.close(target));
for (const field of all("#paste :is(input, textarea)"))
  field.oninput = () => show({ pasteFault: undefined, pastedPuzzle: undefined });
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && event.target.matches("[type=text], textarea");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping) return;
  // A layout with no Latin letters has them where a US keyboard does.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  // A size that is being typed takes effect first, so that it is what is undone.
  if (event.target instanceof HTMLInputElement && event.target.type === "number") event.target.blur();
  actions[letter === "y" || event.shiftKey ? "redo" : "undo"]();
});
addEventListener("hashchange", () => openAddress(false));
openAddress(true);
