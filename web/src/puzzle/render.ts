// Makes the page of puzzles show a sheet.

import { all, draw, fill, find, write } from "../dom";
import { translate } from "../language";
import type { Failure, Language, Puzzle, Solutions } from "../replies";
import { type Word, word } from "../words";
import { markFault, showEditor } from "./editor";
import { type Description, GENRES, type Genre } from "./words";

export interface Sheet {
  language: Language;
  genre: Genre;
  /** Of a new puzzle that is on its way. */
  nextGenre?: Genre;
  /** As it was typed or pasted. */
  text: string;
  /** The next two belong to this very text, or are undefined. */
  puzzle?: Puzzle;
  solutions?: Solutions;
  /** What the editor shows. Its text follows the fields, even through a mistyped clue, so that the clue can be mended. */
  edited?: Puzzle;
  failure?: Failure;
  /** 0 for the puzzle, or the number of a solution. */
  view: number;
  isBusy: boolean;
  isDamaged?: boolean;
  shared?: boolean;
}

function shownView({ view, solutions }: Sheet): number {
  return Math.min(view, solutions?.pictures.length ?? 0);
}

export function pictureOn(sheet: Sheet): string | undefined {
  return [sheet.puzzle?.picture, ...(sheet.solutions?.pictures ?? [])][shownView(sheet)];
}

function headline({ language, puzzle, solutions, failure, isBusy }: Sheet): string {
  if (isBusy) return word("working", language);
  if (failure) return word(failure.cause, language);
  const others = puzzle?.others ? ` ${word("firstOnly", language)}` : "";
  return solutions ? word(`verdict-${solutions.verdict}`, language) + others : "";
}

export function render(sheet: Sheet): void {
  const { language, genre, puzzle, solutions, failure } = sheet;
  const side = language === "zh" ? 1 : 0;
  for (const option of all<HTMLOptionElement>("#genre option")) write(option, GENRES[option.value as Genre].name[side]);
  fill(find("genre"), sheet.nextGenre ?? genre);
  fill(find("text"), sheet.text);
  const words: Description = GENRES[genre];
  write(find("about"), words.name[side] + [": ", "："][side] + words.rules[side]);
  write(find("typing"), words.typing?.[side]);
  write(find("notice"), sheet.isDamaged ? word("damaged", language) : "");

  write(find("headline"), headline(sheet));
  showEditor(sheet.edited);
  const field = markFault(failure?.place);
  const part = field && word(`part-${field.closest("table")?.className}` as Word, language);
  const fault = field
    ? `${part} (${field.ariaLabel}): ${failure?.place?.fault[language]}`
    : failure?.detail?.[language];
  write(find("fault"), sheet.isBusy ? "" : fault);
  find("busy").hidden = !sheet.isBusy;
  find("retry").hidden = failure?.cause !== "cancelled" && failure?.cause !== "unloaded";

  for (const [view, choice] of all<HTMLInputElement>("[name=view]").entries()) {
    choice.checked = view === shownView(sheet);
    choice.disabled = view > (solutions?.pictures.length ?? 0);
  }
  // The last picture stays, dimmed, while a clue is mistyped.
  draw(find("sheet"), pictureOn(sheet) ?? sheet.edited?.picture);
  find("sheet").ariaDisabled = String(!puzzle && failure !== undefined);
  find("outputs").inert = !puzzle;
  find("puzz-link").hidden = !puzzle?.address;
  if (puzzle?.address) find<HTMLAnchorElement>("puzz-link").href = puzzle.address;
  write(find("shared"), sheet.shared ? word("copied", language) : "");
  translate(language);
}
