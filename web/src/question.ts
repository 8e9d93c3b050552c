// Everything that the user has chosen. It keeps each control's value, even while its task does not show that control.

export const TASKS = [
  "place",
  "cover",
  "tile",
  "colour",
  "lines",
  "dominoes",
  "path",
  "loop",
  "paths",
  "loops",
  "placements",
  "covers",
  "tilings",
  "colourings",
] as const;
export const GRIDS = ["square", "hex", "triangle"] as const;
export const WRAPS = ["flat", "cylinder", "torus"] as const;
export const SIZES = ["any", "exactly", "maximum", "minimum", "bySize"] as const;

/** Each kind of rule, with the text that a new one starts with. */
export const RULES = {
  run: "3",
  avoid: "11@row,column",
  block: "2x2: distinct > 1",
  cell: "king: same <= 3",
  line: "row: next (s + x) % 2; end s == 0",
  order: "row: nondecreasing",
  tally: "1x1: sum",
  each: "row: sum == 1",
  connected: "1",
};

export type Task = (typeof TASKS)[number];
export type RuleKind = keyof typeof RULES;
export type Rule = { kind: RuleKind; text: string };

export const DEFAULT = {
  task: "place" as Task,
  board: "..#...*.\n.*...#..\n...#....\n#.*..*.#\n....#...\n.#....*.",
  /** Empty until one is painted. */
  regions: "",
  weights: "",
  grid: "square" as (typeof GRIDS)[number],
  wrap: "flat" as (typeof WRAPS)[number],
  piece: "rook",
  /** The piece whose moves are the steps of a path or a loop. */
  mover: "wazir",
  ends: "1,1:-1,-1",
  visitAll: false,
  shortest: false,
  unique: false,
  shapes: "domino",
  once: false,
  noTurn: false,
  noFlip: false,
  useAll: false,
  fewest: false,
  colours: "2",
  fromOne: false,
  upToRenaming: false,
  rules: [{ kind: "run", text: "3" }] as Rule[],
  sizes: "any" as (typeof SIZES)[number],
  /** The number of pieces or tiles, or the total, where `sizes` is `exactly`. */
  amount: "1",
  distinct: false,
  modulus: "",
  proof: true,
  forced: false,
  /** Of the sample on show, if there is one. */
  seed: "",
};

export type Question = typeof DEFAULT;

const PIECES: Task[] = ["place", "cover", "placements", "covers"];
const SHAPES: Task[] = ["tile", "tilings"];
const COLOURS: Task[] = ["colour", "colourings"];
const COUNTS: Task[] = ["placements", "covers", "tilings", "colourings", "paths", "loops"];
const OPTIMA: Task[] = ["place", "cover", "tile", "lines", "dominoes"];
const ROUTES: Task[] = ["path", "loop", "paths", "loops"];

/** The tasks that use each field. One that is not listed applies to all. */
const USERS: Partial<Record<keyof Question, Task[]>> = {
  regions: [...PIECES, ...COLOURS],
  rules: [...PIECES, ...COLOURS],
  piece: PIECES,
  weights: ["place", "tile", "path", "loop"],
  mover: ROUTES,
  ends: ["path", "paths"],
  visitAll: ROUTES,
  shortest: ["path", "loop"],
  unique: ["place", "path", "loop"],
  shapes: SHAPES,
  once: SHAPES,
  noTurn: SHAPES,
  noFlip: SHAPES,
  useAll: SHAPES,
  fewest: ["tile"],
  colours: COLOURS,
  fromOne: COLOURS,
  upToRenaming: COLOURS,
  distinct: COUNTS,
  modulus: COUNTS,
  proof: [...OPTIMA, "path", "loop"],
  forced: [...OPTIMA, "colour"],
};

type Named = "piece" | "mover" | "shapes";

/** The names that the form lists on each grid. The first stands in for one that the grid lacks. */
export const NAMES: Record<Question["grid"], Record<Named, string[]>> = {
  square: {
    piece: ["rook", "bishop", "queen", "king", "knight", "wazir", "camel"],
    mover: ["wazir", "king", "knight"],
    shapes: ["domino", "trominoes", "tetrominoes", "pentominoes"],
  },
  hex: {
    piece: ["rook", "bishop", "queen", "king", "knight", "wazir"],
    mover: ["wazir", "king", "knight"],
    shapes: ["domino", "trihexes", "tetrahexes"],
  },
  triangle: { piece: ["king", "wazir"], mover: ["wazir", "king"], shapes: ["domino", "tetriamonds", "hexiamonds"] },
};

/** What changes with the grid. A spelling that the user has typed stays. */
export function onGrid(question: Question, grid: Question["grid"]): Partial<Question> {
  const changes: Partial<Question> = { grid };
  for (const field of ["piece", "mover", "shapes"] as const) {
    const isListed = (own: Question["grid"]) => NAMES[own][field].includes(question[field]);
    if (GRIDS.some(isListed) && !isListed(grid)) changes[field] = NAMES[grid][field][0];
  }
  return changes;
}

export const usedWrap = (question: Question) => (applies("wrap", question) ? question.wrap : "flat");
export const hasColours = (question: Question) => COLOURS.includes(question.task);
export const isCount = (question: Question) => COUNTS.includes(question.task);

export function applies(field: keyof Question, question: Question): boolean {
  if (field === "sizes") return sizesFor(question).length > 1;
  if (field === "wrap") return question.grid !== "triangle";
  if (field === "amount") return usedSizes(question) === "exactly";
  return USERS[field]?.includes(question.task) ?? true;
}

export function kindsFor(question: Question): RuleKind[] {
  if (hasColours(question)) return Object.keys(RULES) as RuleKind[];
  return applies("rules", question) ? ["each", "connected"] : [];
}

export function usedRules(question: Question): Rule[] {
  return question.rules.filter((rule) => kindsFor(question).includes(rule.kind));
}

/** Colourings have a size only under a tally. */
export function sizesFor(question: Question): readonly Question["sizes"][] {
  const hasTally = usedRules(question).some((rule) => rule.kind === "tally");
  if (question.task === "tilings") return ["any", "exactly", "bySize"];
  if (question.task === "colour") return hasTally ? ["any", "exactly"] : ["any"];
  return isCount(question) && (hasTally || !hasColours(question)) ? SIZES : ["any"];
}

export function usedSizes(question: Question): Question["sizes"] {
  return sizesFor(question).includes(question.sizes) ? question.sizes : "any";
}

export function canUse(brush: string, question: Question): boolean {
  const special: Record<string, boolean> = {
    "@": applies("piece", question) || applies("mover", question),
    weight: applies("weights", question),
    given: hasColours(question),
    region: applies("regions", question),
  };
  return special[brush] ?? true;
}
