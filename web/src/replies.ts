// What the solver is asked, and what it says. Every reply has its words in both languages.

import type { Request } from "./request";

export type Language = "en" | "zh";
export type Worded<T> = Record<Language, T>;

export interface Message {
  want: "answer" | "sample" | "step" | "read";
  request: Request;
  modulus: string;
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
  cause: "badInput" | "tooLarge" | "impossible" | "unloaded" | "cancelled" | "nothing";
  detail?: Worded<string>;
}

export interface Answer {
  kind: "answer";
  json: string;
  words: Worded<{ headline: string; notes: string }>;
  picture: Worded<Picture>;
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

export interface Replies {
  answer: Answer;
  sample: Sample;
  step: Step;
  read: { kind: "read"; board: string };
}

/** Said while a job runs. */
export type Progress = { kind: "progress"; done: number } | { kind: "unpredictable" };
