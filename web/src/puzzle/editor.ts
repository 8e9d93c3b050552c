// A field for each clue of a puzzle, for setting it by hand.

import { all, fill, find } from "../dom";
import type { Puzzle } from "../replies";
import type { Word } from "../words";

type Place = { line: number; column: number };

const BLANK = "-";
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const editor = find("editor");
let shape = "";

const isOneField = (part: string) => part === "header" || part.endsWith("runs");

/** Each line of the puzzle's text is a row of fields. The size, and any further numbers, come first. */
function tablesOf(puzzle?: Puzzle): [name: string, rows: string[][]][] {
  if (!puzzle) return [];
  const parts: Puzzle["parts"] = [["header", puzzle.text.split("\n", 1)], ...puzzle.parts];
  return parts.map(([name, lines]) => [name, lines.map((line) => (isOneField(name) ? [line] : line.split(" ")))]);
}

const fieldsOf = (row: HTMLElement) => all<HTMLInputElement>("input", row);

/** A space would move the rest of a row along, unless the row is this one field. */
function wordIn(field: HTMLInputElement): string {
  const word = field.value.trim() || BLANK;
  return isOneField(field.closest("table")?.className ?? "")
    ? word
    : word.replaceAll(/\s*([,，])\s*/g, "$1").replaceAll(/\s/g, "_");
}

function table(name: string, rows: string[][]): HTMLTableElement {
  const made = document.createElement("table");
  made.className = name;
  made.createCaption().dataset.text = `part-${name}` as Word;
  // The size alone is changed by starting afresh.
  made.hidden = name === "header" && rows[0][0].split(" ").length === 2;
  for (const [row, words] of rows.entries()) {
    const line = made.insertRow();
    for (const column of words.keys()) {
      const field = Object.assign(document.createElement("input"), { type: "text", autocapitalize: "off" });
      field.ariaLabel = isOneField(name) ? String(row + 1) : `${row + 1}, ${column + 1}`;
      line.insertCell().append(field);
    }
  }
  return made;
}

/** Whether text has the lines and the words that this puzzle's fields would write. */
export function fitsFields(text: string, puzzle: Puzzle): boolean {
  const lines = text.trimEnd().split("\n");
  const widths = tablesOf(puzzle).flatMap(([name, rows]) => rows.map((row) => (isOneField(name) ? 0 : row.length)));
  const fits = (width: number, place: number) => width === 0 || lines[place].split(" ").length === width;
  return lines.length === widths.length && widths.every(fits);
}

/** The fields have the shape of the puzzle's parts, and the words of its text. One that is typed in is left alone. */
export function showEditor(puzzle?: Puzzle): void {
  const tables = tablesOf(puzzle);
  const wanted = JSON.stringify([puzzle?.genre, tables.map(([name, rows]) => [name, rows.length, rows[0].length])]);
  if (wanted !== shape) editor.replaceChildren(...tables.map(([name, rows]) => table(name, rows)));
  else if (editor.contains(document.activeElement)) return;
  shape = wanted;
  const lines = puzzle?.text.split("\n") ?? [];
  for (const [place, row] of all("tr", editor).entries()) {
    const fields = fieldsOf(row);
    const words = fields.length > 1 ? lines[place].split(" ") : [lines[place]];
    for (const [column, field] of fields.entries()) fill(field, words[column] === BLANK ? "" : words[column]);
  }
}

function fieldAt({ line, column }: Place): HTMLInputElement | undefined {
  const row = all("tr", editor).at(line - 1);
  let end = 0;
  for (const field of row ? fieldsOf(row) : []) {
    end += wordIn(field).length + 1;
    if (end >= column) return field;
  }
  return undefined;
}

/** Marks the field that wrote a place in the text, and no other. */
export function markFault(place?: Place): HTMLInputElement | undefined {
  const faulty = place && fieldAt(place);
  for (const field of fieldsOf(editor)) field.ariaInvalid = field === faulty ? "true" : null;
  return faulty;
}

/** Rows and columns count from 0. Below 0 is the margin, where the clues of whole lines stand. */
export function focusCell(row: number, column: number): void {
  const fieldsIn = (tables: string) => all<HTMLInputElement>(`:is(${tables}) input`, editor);
  const grid = editor.querySelector<HTMLTableElement>(".givens, .clues, .regions, .cages");
  if (row < 0) fieldsIn(".column-runs, .column-totals")[column]?.focus();
  else if (column < 0) fieldsIn(".row-runs, .row-totals")[row]?.focus();
  else grid?.rows[row]?.cells[column]?.querySelector("input")?.focus();
}

export function listenToEditor(onText: (text: string) => void): void {
  const line = (row: HTMLElement) => `${fieldsOf(row).map(wordIn).join(" ")}\n`;
  editor.oninput = () => onText(all("tr", editor).map(line).join(""));
  editor.addEventListener("focusin", ({ target }) => (target as HTMLInputElement).select());
  editor.onkeydown = (event) => {
    const cell = (event.target as HTMLElement).closest("td");
    const row = cell?.closest("tr");
    const move = MOVES[event.key];
    if (!cell || !row || !move || event.isComposing) return;
    const next = row.closest("table")?.rows[row.rowIndex + move[0]]?.cells[cell.cellIndex + move[1]];
    if (!next) return;
    event.preventDefault();
    next.querySelector("input")?.focus();
  };
}
