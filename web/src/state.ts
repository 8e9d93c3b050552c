// The whole question, as the address holds it and as the command line would ask it.

export const MAX_SIDE = 100;
const TASKS = ["place", "tile", "lines", "dominoes", "colourings", "placements", "largest", "tilings"];
export const RULES: Record<string, string> = {
  run: "3",
  avoid: "11@row,column",
  block: "2x2: distinct > 1",
  cell: "king: same <= 3",
};

export const DEFAULT = {
  task: "place",
  board: "..#...*.\n.*...#..\n...#....\n#.*..*.#\n....#...\n.#....*.",
  piece: "rook",
  shapes: "domino",
  once: false,
  colours: 2,
  ruleKind: "run",
  rule: "3",
  proof: true,
  forced: false,
};

export type State = typeof DEFAULT;

export function resized(board: string, rows: number, columns: number): string {
  const old = board.split("\n");
  return Array.from({ length: rows }, (_, row) => (old[row] ?? "").padEnd(columns, ".").slice(0, columns)).join("\n");
}

export const GALLERY = {
  robots: {},
  mutilated: { task: "tile", board: `#${resized("", 8, 8).slice(1, -1)}#` },
  knights: { piece: "knight", board: resized("*\n...*\n\n.....*\n.*", 6, 6), proof: false },
  queens: { piece: "queen", board: resized("", 8, 8), proof: false },
  pentominoes: { task: "tile", shapes: "pentominoes", once: true, board: resized("", 6, 10) },
  runs: { task: "colourings", board: resized("", 12, 12) },
} satisfies Record<string, Partial<State>>;

export function toAddress(state: State): string {
  const fields = Object.entries({ ...state, board: state.board.replaceAll("\n", "_").replaceAll("#", "X") });
  return `#${new URLSearchParams(fields.map(([key, value]) => [key, String(value)]))}`;
}

/** Undefined if the address holds something other than a question that the page can show. */
export function fromAddress(hash: string): State | undefined {
  const given = new URLSearchParams(hash.slice(1));
  const read = ([key, fallback]: [string, unknown]) => {
    const text = given.get(key) ?? String(fallback);
    return [key, typeof fallback === "boolean" ? text === "true" : typeof fallback === "number" ? Number(text) : text];
  };
  const state: State = Object.fromEntries(Object.entries(DEFAULT).map(read));
  state.board = state.board.replaceAll("_", "\n").replaceAll("X", "#");
  const isKnown = TASKS.includes(state.task) && Object.hasOwn(RULES, state.ruleKind) && Number.isInteger(state.colours);
  return isKnown && fits(state.board.split("\n")) ? state : undefined;
}

export function fits(rows: string[]): boolean {
  return (
    rows.length <= MAX_SIDE &&
    rows.every((row) => /^[.*#@]+$/.test(row) && row.length === rows[0].length && row.length <= MAX_SIDE)
  );
}

const quoted = (word: string) => (/^[\w,:/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function commandLine(state: State): string {
  const rows = state.board.split("\n");
  const isFull = !/[*#@]/.test(state.board);
  const board = isFull ? `${rows.length}x${rows[0].length}` : "-";
  const tiles = [state.shapes, board, ...(state.once ? ["--once"] : [])];
  const words = {
    place: ["place", state.piece, board],
    tile: ["tile", ...tiles],
    lines: ["cover", "lines", board],
    dominoes: ["cover", "dominoes", board],
    placements: ["count", "placements", state.piece, board],
    largest: ["count", "placements", state.piece, board, "--maximum"],
    tilings: ["count", "tilings", ...tiles],
  }[state.task] ?? [
    "count",
    "colourings",
    board,
    "--colours",
    String(state.colours),
    `--${state.ruleKind}`,
    state.rule,
  ];
  const line = ["qipan", ...words, ...(state.board.includes("@") ? ["--fixed", "@"] : [])].map(quoted).join(" ");
  return isFull ? line : `${line} <<'END'\n${state.board}\nEND`;
}
