// What is on screen, as one value. Drawing, downloads and the address are all functions of it.

import type { Question } from "./question";
import type { Answer, Failure, Language, Picture, Sample, Step } from "./replies";
import type { Busy } from "./solver";
import type { Word } from "./words";

export interface Screen {
  question: Question;
  language: Language;
  /** The next three belong to this very question, or are undefined. */
  answer?: Answer | Failure;
  sample?: Sample | Failure;
  walk?: { frame: number; step: Step | Failure };
  busy?: Busy;
  /** About the link that the page was opened with. */
  notice?: Word;
  /** Why pasted text is no board. */
  pasteFault?: Failure | "tooWide";
  /** The link that opens pasted text as a puzzle, if it is one. */
  pastedPuzzle?: string;
  brush: string;
  zoom: number;
  /** Whether the board has the answer's second solution. */
  showsSecond?: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** The sample if there is one, and otherwise the answer. */
export function onBoard({ answer, sample }: Screen): Answer | Sample | undefined {
  if (sample?.kind === "sample") return sample;
  return answer?.kind === "answer" ? answer : undefined;
}

export function pictureOf(screen: Screen): Picture | undefined {
  const { walk, answer, showsSecond, language } = screen;
  if (walk?.step.kind === "step") return walk.step.picture[language];
  const second = showsSecond && answer?.kind === "answer" ? answer.second : undefined;
  return (second ?? onBoard(screen)?.picture)?.[language];
}
