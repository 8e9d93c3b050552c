// Turns what the user does into the next screen.

import {
  BOARD_ROW,
  type Cell,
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
import { fromLink, toLink } from "./link";
import { canUse, DEFAULT, hasColours, type Question } from "./question";
import { render } from "./render";
import type { Language, Message, Replies } from "./replies";
import { modulusFor, toRequest } from "./request";
import { onBoard, pictureOf, type Screen } from "./screen";
import { Solver } from "./solver";

/** In milliseconds. Quicker work shows no progress, and addresses change no faster than browsers allow. */
const BUSY_DELAY = 120;
const ADDRESS_DELAY = 200;
const MAX_ZOOM = 8;
const SEEDS = 1e9;
const LANGUAGE_KEY = "qipan-language";

let screen: Screen = { question: DEFAULT, language: savedLanguage(), brush: "#", zoom: 1, canUndo: false };
const earlier: Question[] = [];
let lastGroup: unknown;
let isUnpredictable = false;
/** Counts the jobs, so that one that is cancelled leaves a later one alone. */
let lastTicket = 0;
let busyTimer = 0;
let addressTimer = 0;

const grid = new Grid(find("board"), { start: startStroke, fingerDrags: () => find("finger-drags").checked });
const solver = new Solver((progress) => {
  isUnpredictable ||= progress.kind === "unpredictable";
  if (screen.busy) show({ busy: { ...screen.busy, ...progress, isUnpredictable } });
});
/** Pasted text has a worker of its own, so that reading it leaves the answer alone. */
const reader = new Solver(() => {});

function show(changes: Partial<Screen>): void {
  screen = { ...screen, ...changes, canUndo: earlier.length > 0 };
  render(screen, grid);
}

/** Some browsers refuse storage. The choice then lasts only for this visit. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function savedLanguage(): Language {
  return (storage()?.getItem(LANGUAGE_KEY) ?? navigator.language).startsWith("zh") ? "zh" : "en";
}

function messageFor(question: Question): Omit<Message, "want" | "number"> {
  const { proof, forced } = question;
  return { request: toRequest(question), modulus: modulusFor(question), proof, forced };
}

async function ask<Want extends keyof Replies>(want: Want, number = 0) {
  clearTimeout(busyTimer);
  isUnpredictable = false;
  busyTimer = window.setTimeout(() => show({ busy: { isUnpredictable } }), BUSY_DELAY);
  const { question } = screen;
  const ticket = ++lastTicket;
  const reply = await solver.ask({ ...messageFor(question), want, number });
  if (ticket !== lastTicket) return undefined;
  clearTimeout(busyTimer);
  screen = { ...screen, busy: undefined };
  if (screen.question === question) return reply;
  // An edit that needs no new job does not replace this one.
  show({});
  return undefined;
}

/** Puts a question on screen, and then what the solver makes of it. */
async function pose(question: Question): Promise<void> {
  const isSame = JSON.stringify(messageFor(question)) === JSON.stringify(messageFor(screen.question));
  const answer = isSame && screen.answer?.kind === "answer" ? screen.answer : undefined;
  const brush = canUse(screen.brush, question) ? screen.brush : "#";
  if (answer && screen.busy) solver.cancel();
  show({ question, answer, brush, sample: undefined, walk: undefined, busy: undefined });
  if (!answer) {
    const reply = await ask("answer");
    if (!reply) return;
    show({ answer: reply });
  }
  if (question.seed && screen.answer?.kind === "answer" && screen.answer.canSample) {
    const sample = await ask("sample", Number(question.seed));
    if (sample) show({ sample });
  }
}

function writeAddress(): void {
  clearTimeout(addressTimer);
  addressTimer = 0;
  history.replaceState(null, "", toLink(screen.question));
}

function revise(question: Question): void {
  screen = { ...screen, notice: undefined };
  pose(question);
  addressTimer ||= window.setTimeout(writeAddress, ADDRESS_DELAY);
}

function edit(changes: Partial<Question>, group?: unknown): void {
  const question = { ...screen.question, seed: "", ...changes };
  if (toLink(question) === toLink(screen.question) && screen.answer) return;
  if (group === undefined || group !== lastGroup) earlier.push(screen.question);
  lastGroup = group;
  revise(question);
}

function undo(): void {
  const question = earlier.pop();
  lastGroup = undefined;
  if (question) revise(question);
}

/** An example gets its own place in the browser's history, so that Back returns to the drawing. */
function openExample(example: Partial<Question>): void {
  if (addressTimer) writeAddress();
  const question = { ...DEFAULT, ...example };
  history.pushState(null, "", toLink(question));
  screen = { ...screen, zoom: 1 };
  edit(question);
}

/** The address stays as it is until the next edit. A damaged one is not answered. */
function openAddress(): void {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const link = fromLink(location.hash);
  screen = { ...screen, notice: link.kind === "whole" ? undefined : link.kind };
  if (link.kind !== "damaged") {
    // Back has then done what Undo would.
    if (earlier.length > 0 && toLink(earlier[earlier.length - 1]) === toLink(link.question)) earlier.pop();
    lastGroup = undefined;
    pose(link.question);
    return;
  }
  solver.cancel();
  show({ question: { ...screen.question }, answer: undefined, sample: undefined, walk: undefined });
}

/** A stroke that starts on what the brush paints clears cells instead. */
function startStroke(first: Cell, typed?: string): (cells: Cell[]) => void {
  const { question, brush } = screen;
  const isRegion = brush === "region" && typed === undefined;
  const field = isRegion ? "regions" : "board";
  const chosen = isRegion || brush === "given" ? find(brush).value : brush;
  const clears = !isRegion && symbolAt(question.board, first) === chosen;
  const symbol = typed ?? (clears ? "." : chosen);
  const extend = (cells: Cell[]) => {
    const before = screen.question[field] || resized("", sizeOf(screen.question.board), REGIONS[0]);
    const after = painted(before, cells, symbol);
    edit({ [field]: isRegion ? orUnpainted(after) : after }, extend);
  };
  extend([first]);
  return extend;
}

function withBoard(board: string): Partial<Question> {
  const { regions } = screen.question;
  return { board, regions: orUnpainted(resized(regions, sizeOf(board), REGIONS[0])) };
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
  const request = {
    task: hasColours(screen.question) ? "colourings" : "place",
    board: { name: "", text: find("text").value },
    ...{ open, hole, wall, fixed: fixed || "@" },
  };
  const reply = await reader.ask({ ...messageFor(DEFAULT), request, want: "read", number: 0 });
  if (reply.kind === "failure") return show({ pasteFault: reply });
  if (!isWellFormed(reply.board, BOARD_ROW)) return show({ pasteFault: "tooWide" });
  show({ pasteFault: undefined });
  edit(withBoard(reply.board));
}

async function showStep(frame: number): Promise<void> {
  if (screen.answer?.kind !== "answer" || frame < 0 || frame >= screen.answer.frames) return;
  const step = await ask("step", frame);
  if (step) show({ walk: { frame, step } });
}

const actions: Record<string, () => unknown> = {
  undo,
  clear: () => edit({ board: resized("", sizeOf(screen.question.board)), regions: "" }),
  "zoom-in": () => show({ zoom: Math.min(2 * screen.zoom, MAX_ZOOM) }),
  "zoom-out": () => show({ zoom: Math.max(screen.zoom / 2, 1) }),
  load: loadText,
  cancel: () => solver.cancel(),
  retry: () => pose(screen.question),
  sample: () => edit({ seed: String(Math.floor(Math.random() * SEEDS)) }),
  walk: async () => {
    await showStep(0);
    find("next").focus({ preventScroll: true });
    find("steps").scrollIntoView();
  },
  back: () => showStep((screen.walk?.frame ?? 0) - 1),
  next: () => showStep((screen.walk?.frame ?? 0) + 1),
  "close-steps": () => {
    show({ walk: undefined });
    find("walk").focus({ preventScroll: true });
  },
  "save-svg": () => download("qipan.svg", "image/svg+xml", pictureOf(screen)?.whole ?? ""),
  "save-json": () => download("qipan.json", "application/json", onBoard(screen)?.json ?? ""),
  language: () => {
    show({ language: screen.language === "zh" ? "en" : "zh" });
    storage()?.setItem(LANGUAGE_KEY, screen.language);
  },
};

for (const [id, action] of Object.entries(actions)) find(id).onclick = action;
for (const [name, example] of Object.entries(GALLERY)) {
  const button = Object.assign(document.createElement("button"), { onclick: () => openExample(example) });
  button.dataset.text = name;
  find("gallery").append(button);
}
find("given").append(...[..."0123456789"].map((digit) => new Option(digit, digit, false, digit === "1")));
find("region").append(...[...REGIONS].map((letter) => new Option(letter, letter, false, letter === "b")));
for (const choice of all<HTMLInputElement>("[name=brush]")) choice.onchange = () => show({ brush: choice.value });
for (const brush of ["given", "region"]) find(brush).onchange = () => show({ brush });
find("rows").onchange = find("columns").onchange = resize;
listenToForm(() => screen.question, edit);
// Typing is undone a field at a time.
find("question").addEventListener("focusout", ({ target }) => {
  if (lastGroup === target) lastGroup = undefined;
});
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && event.target.matches("[type=text], [type=number], textarea");
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo();
});
addEventListener("hashchange", openAddress);
openAddress();
