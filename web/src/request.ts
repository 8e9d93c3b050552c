// A question as the library's request, and as the command that asks the same.

import { sizeOf } from "./board";
import { applies, hasColours, type Question, usedRules, usedSizes, usedWrap } from "./question";
import { plain } from "./typed";

type Value = string | number | boolean | string[];

/** Each option has the name of its flag, with _ for -. */
export interface Request {
  task: string;
  board: { name: string; text: string };
  [option: string]: Value | { name: string; text: string };
}

const FLAGS = {
  unique: "unique",
  once: "once",
  noTurn: "no_turn",
  noFlip: "no_flip",
  useAll: "use_all",
  fewest: "fewest",
  fromOne: "from_one",
  upToRenaming: "up_to_renaming",
  distinct: "distinct",
  visitAll: "visit_all",
  shortest: "minimum",
} as const;
const MAX_COLOURS = 255;

const trimmed = (typed: string) => plain(typed).trim();

/** To pieces, a digit is a fixed piece. To colours, a fixed piece is the first colour. */
function boardFor(question: Question): string {
  if (!hasColours(question)) return question.board.replaceAll(/\d/g, "@");
  return question.board.replaceAll("@", question.fromOne ? "1" : "0");
}

/** Regions that are on show are always sent, so that the library can refuse those that no rule reads. */
export function regionsFor(question: Question): string {
  return applies("regions", question) ? question.regions : "";
}

export function weightsFor(question: Question): string {
  return applies("weights", question) ? question.weights : "";
}

export function weightRows(question: Question): number[][] {
  const weights = weightsFor(question);
  return weights ? weights.split("\n").map((row) => [...row].map(Number)) : [];
}

/** Those that the command takes as flags, but for the modulus and the files. */
function options(question: Question): Record<string, Value> {
  const found: Record<string, Value> = {};
  const fixed = [...new Set(boardFor(question).match(/[@\d]/g))].sort().join("");
  if (fixed) found.fixed = fixed;
  if (question.grid !== "square") found.grid = question.grid;
  if (applies("mover", question)) found.piece = trimmed(question.mover);
  if (applies("ends", question) && trimmed(question.ends)) found.ends = trimmed(question.ends).split(/[;\s]+/);
  if (usedWrap(question) !== "flat") found.wrap = question.wrap;
  if (hasColours(question)) found.colours = trimmed(question.colours);
  for (const { kind, text } of usedRules(question)) found[kind] = [...((found[kind] as string[]) ?? []), trimmed(text)];
  for (const field of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) {
    if (question[field] && applies(field, question)) found[FLAGS[field]] = true;
  }
  const sizes = usedSizes(question);
  if (sizes === "exactly") found[hasColours(question) ? "total" : "pieces"] = trimmed(question.amount);
  else if (sizes !== "any") found[sizes === "bySize" ? "by_size" : sizes] = true;
  return found;
}

export function modulusFor(question: Question): string {
  return applies("modulus", question) ? trimmed(question.modulus) : "";
}

export function toRequest(question: Question): Request {
  const { task } = question;
  const { colours, ...others } = options(question);
  const request: Request = {
    task: task === "lines" || task === "dominoes" ? `cover-${task}` : task,
    board: { name: "", text: boardFor(question) },
    ...others,
  };
  if (applies("piece", question)) request.piece = trimmed(question.piece);
  if (applies("shapes", question)) request.shapes = trimmed(question.shapes);
  if (regionsFor(question)) request.regions = question.regions;
  if (colours !== undefined) {
    // The library words the refusal of anything else.
    const isNumber = /^\d+$/.test(String(colours)) && Number(colours) <= MAX_COLOURS;
    request[isNumber ? "colours" : "growing_colours"] = isNumber ? Number(colours) : colours;
  }
  return request;
}

const quoted = (word: string) => (/^[\w.,:/@+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function flag(name: string, value: Value): string[] {
  const spelt = `--${name.replaceAll("_", "-")}`;
  return value === true ? [spelt] : [value].flat().flatMap((one) => [spelt, String(one)]);
}

/** For a POSIX shell. `canForce` says whether the question can tell what is forced. */
export function commandLine(question: Question, canForce: boolean): string {
  const { task, seed } = question;
  const [piece, shapes] = [question.piece, question.shapes].map(trimmed);
  const count = seed ? "sample" : "count";
  const verb = {
    place: ["place", piece],
    cover: ["cover", piece],
    tile: ["tile", shapes],
    colour: ["colour"],
    lines: ["cover", "lines"],
    dominoes: ["cover", "dominoes"],
    path: ["path"],
    loop: ["loop"],
    paths: [count, "paths"],
    loops: [count, "loops"],
    placements: [count, "placements", piece],
    covers: [count, "covers", piece],
    tilings: [count, "tilings", shapes],
    colourings: [count, "colourings"],
  }[task];
  const isFull = question.grid !== "triangle" && /^[.\n]+$/.test(question.board);
  const words = ["qipan", ...verb, isFull ? sizeOf(question.board).join("x") : "-"];
  const flags = Object.entries(options(question)).filter(([name]) => !seed || name !== "by_size");
  words.push(...flags.flatMap(([name, value]) => flag(name, value)));
  if (seed) words.push("--seed", seed);
  else if (modulusFor(question)) words.push("--mod", modulusFor(question));
  if (question.forced && canForce) words.push("--forced");

  const weights = weightRows(question).map((row) => row.join(" "));
  const files = Object.entries({ regions: regionsFor(question), weights: weights.join("\n") }).filter(
    ([, text]) => text,
  );
  words.push(...files.flatMap(([name]) => [`--${name}`, `${name}.txt`]));
  const before = files.map(([name, text]) => `cat > ${name}.txt <<'END'\n${text}\nEND\n`).join("");
  const after = isFull ? "" : ` <<'END'\n${boardFor(question)}\nEND`;
  return before + words.map(quoted).join(" ") + after;
}
