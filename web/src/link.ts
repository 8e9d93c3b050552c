// A question in the page's address.
//
// A link starts with v=2, lists the fields that differ from the usual, and ends with a checksum. A link without a
// version is of the first format, which has no checksum.

import { BOARD_ROW, isWellFormed, REGION_ROW, sizeOf } from "./board";
import { DEFAULT, type Question, RULES, type Rule, type RuleKind, SIZES, TASKS, WRAPS } from "./question";

const VERSION = "2";
/** In the order in which the first format wrote them. It always wrote them all. */
const FIRST_KEYS = ["task", "board", "piece", "shapes", "once", "colours", "ruleKind", "rule", "proof", "forced"];

type Entry = [key: string, value: string];

export type Link = { kind: "whole" | "perhapsCut"; question: Question } | { kind: "damaged" };

const isRuleKind = (key: string): key is RuleKind => Object.hasOwn(RULES, key);

function checksum(entries: Entry[]): string {
  const codes = new TextEncoder().encode(JSON.stringify(entries));
  return codes.reduce((sum, code) => (Math.imul(sum, 31) + code) >>> 0, 0).toString(36);
}

export function toLink({ rules, ...fields }: Question): string {
  const entries: Entry[] = [["v", VERSION]];
  for (const [key, value] of Object.entries(fields)) {
    const isGrid = key === "board" || key === "regions";
    const text = isGrid ? String(value).replaceAll("\n", "_").replaceAll("#", "X") : String(value);
    if (key === "board" || value !== DEFAULT[key as keyof Question]) entries.push([key, text]);
  }
  entries.push(...rules.map(({ kind, text }): Entry => [kind, text]));
  return `#${new URLSearchParams([...entries, ["check", checksum(entries)]])}`;
}

export function fromLink(hash: string): Link {
  const entries = [...new URLSearchParams(hash.slice(1))];
  const isFirstFormat = entries[0]?.[0] !== "v";
  const question = isFirstFormat ? inFirstFormat(entries) : inSecondFormat(entries);
  const lacksValue = /[#&][^=&]+(&|$)/.test(hash);
  if (!question || lacksValue) return { kind: "damaged" };
  // One written by hand may leave out any fields. One that stops part way through the full list may be either.
  const isStart = entries.every(([key], place) => key === FIRST_KEYS[place]);
  const isCut = isFirstFormat && isStart && entries.length > 0 && entries.length < FIRST_KEYS.length;
  return { kind: isCut ? "perhapsCut" : "whole", question };
}

function inSecondFormat(entries: Entry[]): Question | undefined {
  const [key, sum] = entries[entries.length - 1];
  if (entries[0][1] !== VERSION || key !== "check" || sum !== checksum(entries.slice(0, -1))) return undefined;
  const rules: Rule[] = [];
  const fields: Entry[] = [];
  for (const [key, text] of entries.slice(1, -1)) {
    if (isRuleKind(key)) rules.push({ kind: key, text });
    else fields.push([key, text]);
  }
  return withFields({ ...DEFAULT, rules }, fields);
}

function inFirstFormat(entries: Entry[]): Question | undefined {
  const given = Object.fromEntries(entries);
  if (entries.length > Object.keys(given).length || entries.some(([key]) => !FIRST_KEYS.includes(key))) {
    return undefined;
  }
  const { ruleKind = "run", rule = "3", ...fields } = given;
  if (fields.task === "largest") Object.assign(fields, { task: "placements", sizes: "maximum" });
  if (!isRuleKind(ruleKind) || !/^\d+$/.test(fields.colours ?? DEFAULT.colours)) return undefined;
  return withFields({ ...DEFAULT, rules: [{ kind: ruleKind, text: rule }] }, Object.entries(fields));
}

/** Undefined if a field is unknown, or holds what the page cannot show. */
function withFields(start: Question, fields: Entry[]): Question | undefined {
  const question = { ...start };
  for (const [key, text] of fields) {
    const usual = Object.hasOwn(DEFAULT, key) ? DEFAULT[key as keyof Question] : undefined;
    if (typeof usual === "string") Object.assign(question, { [key]: text });
    else if (typeof usual === "boolean" && /^(true|false)$/.test(text))
      Object.assign(question, { [key]: text === "true" });
    else return undefined;
  }
  question.board = question.board.replaceAll("_", "\n").replaceAll("X", "#");
  question.regions = question.regions.replaceAll("_", "\n");
  return canBeShown(question) ? question : undefined;
}

function canBeShown({ task, wrap, sizes, board, regions, seed }: Question): boolean {
  const regionsFit = isWellFormed(regions, REGION_ROW) && String(sizeOf(regions)) === String(sizeOf(board));
  const areChoices = TASKS.includes(task) && WRAPS.includes(wrap) && SIZES.includes(sizes);
  return areChoices && isWellFormed(board, BOARD_ROW) && (regions === "" || regionsFit) && /^\d{0,9}$/.test(seed);
}
