// The page of puzzles: turns what the user does into the next sheet.

import { Address } from "../address";
import { all, download, find } from "../dom";
import { savedLanguage, switched } from "../language";
import type { PuzzleMessage, Replies } from "../replies";
import { Solver } from "../solver";
import { plain } from "../typed";
import { fitsFields, focusCell, listenToEditor } from "./editor";
import { fromPuzzleLink, puzzleLink } from "./link";
import { pictureOn, render, type Sheet } from "./render";
import { GENRES, type Genre } from "./words";

const SEEDS = 1e9;

let sheet: Sheet = { language: savedLanguage(), genre: "sudoku", text: "", view: 0, isBusy: false };
/** Whether the last edit was in the box of text. */
let isPasted = false;
/** What Try again does. */
let lastJob: () => Promise<void> = solve;
const address = new Address();
const solver = new Solver((busy) => show({ isBusy: busy !== undefined }));

function show(changes: Partial<Sheet>): void {
  sheet = { ...sheet, ...changes };
  render(sheet);
}

const link = () => puzzleLink(sheet.genre, sheet.text);

/** Undefined if it fails, which is then shown. */
async function ask<Want extends PuzzleMessage["want"]>(message: PuzzleMessage & { want: Want }) {
  const reply = await solver.ask<Want>(message);
  show({ failure: reply.kind === "failure" ? reply : undefined });
  return reply.kind === "failure" ? undefined : (reply as Replies[Want]);
}

async function solve(): Promise<void> {
  lastJob = solve;
  show({ puzzle: undefined, solutions: undefined, failure: undefined, shared: false, nextGenre: undefined });
  const question = { genre: sheet.genre, text: plain(sheet.text) };
  const puzzle = await ask({ want: "puzzle", ...question });
  if (!puzzle) return restoreEditor();
  show({ puzzle, edited: puzzle, genre: puzzle.genre as Genre });
  show({ solutions: await ask({ want: "solutions", ...question }) });
}

/** A link may hold a mistyped clue. A blank puzzle of its size then gives the fields in which to mend it. */
async function restoreEditor(): Promise<void> {
  const size = /^(\d+) (\d+)/.exec(sheet.text);
  if (sheet.edited || isPasted || !size || !sheet.failure?.place) return;
  const blank = await solver.ask({
    want: "new",
    genre: sheet.genre,
    size: [Number(size[1]), Number(size[2])],
    seed: null,
    symmetric: false,
  });
  if (blank.kind === "puzzle" && fitsFields(sheet.text, blank)) show({ edited: { ...blank, text: sheet.text } });
}

function revise(changes: Partial<Sheet>): void {
  sheet = { ...sheet, ...changes, isDamaged: false };
  address.replace(link());
  solve();
}

/** A new puzzle gets its own place in the browser's history, so that Back returns to the last. */
function replacePuzzle(changes: Partial<Sheet>): void {
  sheet = { ...sheet, ...changes, edited: undefined, view: 0 };
  if (location.hash !== "") address.push(link());
  revise({});
}

async function start(genre: Genre, seed: number | null): Promise<void> {
  lastJob = () => start(genre, seed);
  show({ nextGenre: genre });
  const [rows, columns] = ["rows", "columns"].map((id) => Math.max(Math.floor(find(id).valueAsNumber) || 1, 1));
  const symmetric = seed !== null && find("symmetric").checked;
  const puzzle = await ask({ want: "new", genre, size: [rows, columns], seed, symmetric });
  if (!puzzle) return;
  isPasted = false;
  replacePuzzle({ genre, text: puzzle.text });
}

function typeText(): void {
  const text = find("text").value;
  if (isPasted) revise({ text, edited: undefined });
  else replacePuzzle({ text });
  isPasted = true;
}

const chosenGenre = () => find("genre").value as Genre;
const generate = () => start(chosenGenre(), Math.floor(Math.random() * SEEDS));

function offerSize(genre: Genre): void {
  find("rows").value = find("columns").value = String(GENRES[genre].side);
}

/** Pasted text may be meant for this genre, unless it is an address, which names its own. */
function chooseGenre(): void {
  const genre = chosenGenre();
  offerSize(genre);
  if (isPasted && sheet.text.trim() !== "" && !sheet.text.includes("p?")) replacePuzzle({ genre });
  else start(genre, null);
}

function openAddress(): void {
  address.forget();
  isPasted = false;
  const linked = fromPuzzleLink(location.hash);
  const isDamaged = !linked && location.hash !== "";
  solver.abandon();
  show({
    ...linked,
    isDamaged,
    puzzle: undefined,
    solutions: undefined,
    edited: undefined,
    failure: undefined,
    nextGenre: undefined,
  });
  offerSize(sheet.genre);
  if (linked) solve();
  else if (!isDamaged) generate();
}

/** The library draws a cell 100 wide, with the first at the origin. */
function editClicked({ clientX, clientY }: MouseEvent): void {
  const toPicture = find("sheet").querySelector("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  if (toPicture) focusCell(Math.floor(y / 100), Math.floor(x / 100));
}

const actions: Record<string, () => unknown> = {
  generate,
  blank: () => start(chosenGenre(), null),
  cancel: () => solver.cancel(),
  retry: () => lastJob(),
  print: () => print(),
  "save-svg": () => download(`${sheet.genre}.svg`, "image/svg+xml", pictureOn(sheet) ?? ""),
  share: async () => {
    await navigator.clipboard.writeText(new URL(link(), location.href).href);
    show({ shared: true });
  },
  language: () => show({ language: switched(sheet.language) }),
};

for (const [id, action] of Object.entries(actions)) find(id).onclick = action;
find("genre").append(...Object.keys(GENRES).map((genre) => new Option(genre, genre)));
find("genre").onchange = chooseGenre;
find("sheet").onclick = editClicked;
find("text").oninput = typeText;
listenToEditor((text) => {
  isPasted = false;
  revise({ text, edited: sheet.edited && { ...sheet.edited, text } });
});
for (const choice of all<HTMLInputElement>("[name=view]")) choice.onchange = () => show({ view: Number(choice.value) });
addEventListener("hashchange", openAddress);
openAddress();
