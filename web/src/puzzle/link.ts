// A puzzle in the page's address.

import { sealed, unsealed } from "../address";
import { type Genre, isGenre } from "./words";

const VERSION = "1";

export function puzzleLink(genre: string, text: string): string {
  return sealed(VERSION, [
    ["genre", genre],
    ["text", text],
  ]);
}

/** Undefined if it is damaged. */
export function fromPuzzleLink(hash: string): { genre: Genre; text: string } | undefined {
  const { genre, text } = Object.fromEntries(unsealed(VERSION, hash) ?? []);
  return isGenre(genre) && text !== undefined ? { genre, text } : undefined;
}
