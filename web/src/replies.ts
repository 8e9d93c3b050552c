// What the solver is asked, and what it says. Every reply has its words in both languages.

import type { Request } from "./request";

export type Language = "en" | "zh";
export type Worded<T> = Record<Language, T>;

export interface Message {
  want: "answer" | "sample" | "step" | "read";
  request: Request;
  modulus: string;
  weights: number[][];
  proof: boolean;
  forced: boolean;
  /** The seed of a sample, or the frame of a step. */
  number: number;
}

export interface Picture {
  /** Exactly the board, or a step without its words. */
  bare: string;
  /** With its title and key, for a download. */
  whole: string;
  /** A small picture of each mark, and what it means. */
  key: [sample: string, meaning: string][];
}

export interface Failure {
  kind: "failure";
  cause: "badInput" | "tooLarge" | "pastLimit" | "impossible" | "unloaded" | "cancelled" | "nothing";
  detail?: Worded<string>;
  /** In the text, counted from 1, with the detail less its place. */
  place?: { line: number; column: number; fault: Worded<string> };
}

export interface Answer {
  kind: "answer";
  json: string;
  words: Worded<{ headline: string; notes: string }>;
  picture: Worded<Picture>;
  /** Of another solution, if one is known. */
  second: Worded<Picture> | null;
  canForce: boolean;
  canSample: boolean;
  frames: number;
}

export interface Sample {
  kind: "sample";
  json: string;
  picture: Worded<Picture>;
}

export interface Step {
  kind: "step";
  words: Worded<{ step: string; colours: string }>;
  picture: Worded<Picture>;
}

export type PuzzleMessage =
  | { want: "puzzle" | "solutions"; genre: string; text: string }
  | { want: "new"; genre: string; size: [rows: number, columns: number]; seed: number | null; symmetric: boolean };

export interface Puzzle {
  kind: "puzzle";
  genre: string;
  /** Its size on one line, and then the lines of its parts. */
  text: string;
  parts: [name: string, lines: string[]][];
  picture: string;
  /** At puzz.link, if it has one. */
  address: string | null;
  /** How many more puzzles the text had. */
  others: number;
}

export interface Solutions {
  kind: "solutions";
  verdict: "unique" | "several" | "infeasible";
  /** Of at most two. */
  pictures: string[];
}

export interface Replies {
  puzzle: Puzzle;
  new: Puzzle;
  solutions: Solutions;
  answer: Answer;
  sample: Sample;
  step: Step;
  read: { kind: "read"; board: string };
}

/** Said while a job runs. */
export interface Progress {
  kind: "progress";
  done?: number;
  news?: "unpredictable" | "noTiling";
}
