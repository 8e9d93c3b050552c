// A question as the library's request, and as the command that asks the same.

import { sizeOf } from "./board";
import { applies, hasColours, type Question, usedRules, usedSizes } from "./question";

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
} as const;
const MAX_COLOURS = 255;

/** To pieces, a digit is a fixed piece. To colours, a fixed piece is the first colour. */
function boardFor(question: Question): string {
  if (!hasColours(question)) return question.board.replaceAll(/\d/g, "@");
  return question.board.replaceAll("@", question.fromOne ? "1" : "0");
}

/** Regions that are on show are always sent, so that the library can refuse those that no rule reads. */
export function regionsFor(question: Question): string {
  return applies("regions", question) ? question.regions : "";
}

/** Those that the command takes as flags, but for the modulus and the regions. */
function options(question: Question): Record<string, Value> {
  const found: Record<string, Value> = {};
  const fixed = [...new Set(boardFor(question).match(/[@\d]/g))].sort().join("");
  if (fixed) found.fixed = fixed;
  if (question.wrap !== "flat") found.wrap = question.wrap;
  if (hasColours(question)) found.colours = question.colours;
  for (const { kind, text } of usedRules(question)) found[kind] = [...((found[kind] as string[]) ?? []), text];
  for (const field of Object.keys(FLAGS) as (keyof typeof FLAGS)[]) {
    if (question[field] && applies(field, question)) found[FLAGS[field]] = true;
  }
  const sizes = usedSizes(question);
  if (sizes === "exactly") found[hasColours(question) ? "total" : "pieces"] = question.amount;
  else if (sizes !== "any") found[sizes === "bySize" ? "by_size" : sizes] = true;
  return found;
}

export function modulusFor(question: Question): string {
  return applies("modulus", question) ? question.modulus.trim() : "";
}

export function toRequest(question: Question): Request {
  const { task } = question;
  const { colours, ...others } = options(question);
  const request: Request = {
    task: task === "lines" || task === "dominoes" ? `cover-${task}` : task,
    board: { name: "", text: boardFor(question) },
    ...others,
  };
  if (applies("piece", question)) request.piece = question.piece;
  if (applies("shapes", question)) request.shapes = question.shapes;
  if (regionsFor(question)) request.regions = question.regions;
  if (colours !== undefined) {
    // The library words the refusal of anything else.
    const isNumber = /^\d+$/.test(question.colours) && Number(colours) <= MAX_COLOURS;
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
  const { task, piece, shapes } = question;
  const verb = {
    place: ["place", piece],
    cover: ["cover", piece],
    tile: ["tile", shapes],
    colour: ["colour"],
    lines: ["cover", "lines"],
    dominoes: ["cover", "dominoes"],
    placements: ["count", "placements", piece],
    covers: ["count", "covers", piece],
    tilings: ["count", "tilings", shapes],
    colourings: ["count", "colourings"],
  }[task];
  const isFull = /^[.\n]+$/.test(question.board);
  const words = ["qipan", ...verb, isFull ? sizeOf(question.board).join("x") : "-"];
  words.push(...Object.entries(options(question)).flatMap(([name, value]) => flag(name, value)));
  if (modulusFor(question)) words.push("--mod", modulusFor(question));
  if (question.forced && canForce) words.push("--forced");

  const regions = regionsFor(question);
  if (regions) words.push("--regions", "regions.txt");
  const before = regions ? `cat > regions.txt <<'END'\n${regions}\nEND\n` : "";
  const after = isFull ? "" : ` <<'END'\n${boardFor(question)}\nEND`;
  return before + words.map(quoted).join(" ") + after;
}
