// The words of the page of puzzles, in English and Chinese.

export interface Description {
  /** One at which it is quick to generate. */
  side: number;
  name: string[];
  rules: string[];
  typing?: string[];
}

export const GENRES = {
  sudoku: {
    side: 9,
    name: ["Sudoku", "数独"],
    rules: [
      "Fill the grid so that no row, column or box has a number twice.",
      "填入数字，使每行、每列、每宫都不重复。",
    ],
  },
  jigsaw: {
    side: 6,
    name: ["Jigsaw Sudoku", "锯齿数独"],
    rules: [
      "Fill the grid so that no row, column or region has a number twice.",
      "填入数字，使每行、每列、每个区域都不重复。",
    ],
  },
  killer: {
    side: 6,
    name: ["Killer Sudoku", "杀手数独"],
    rules: [
      "A Sudoku in which the numbers of each cage differ, and add up to its clue.",
      "在数独规则之外，每个笼里的数字互不相同，且和等于提示数。",
    ],
  },
  kenken: {
    side: 5,
    name: ["KenKen", "聪明格"],
    rules: [
      "No row or column has a number twice. Each cage makes its clue by its sign, as in 12+.",
      "每行每列数字不重复。每个笼里的数字按所给运算得到提示数，如 12+。",
    ],
  },
  kakuro: {
    side: 6,
    name: ["Kakuro", "数和"],
    rules: ["Fill each stretch with different digits that add up to its clue.", "每段填互不相同的数字，和等于提示数。"],
    typing: ["Type 0 for a cell to fill, and sums as down,across.", "要填的格子输入 0，提示数写成“竖,横”。"],
  },
  binairo: {
    side: 8,
    name: ["Binairo", "二元谜题"],
    rules: [
      "Each line has as many 0s as 1s, and no three equal in a row.",
      "每行每列 0 和 1 一样多，且没有连续三个相同。",
    ],
  },
  takuzu: {
    side: 8,
    name: ["Takuzu", "二元谜题（行列互异）"],
    rules: [
      "Each line has as many 0s as 1s, and no three equal in a row. No two rows or columns are the same.",
      "每行每列 0 和 1 一样多，没有连续三个相同，且各行互异、各列互异。",
    ],
  },
  starbattle: {
    side: 8,
    name: ["Star Battle", "星战"],
    rules: [
      "Each row, column and region has the same number of stars. No two stars touch, even at a corner.",
      "每行、每列、每个区域的星星一样多。星星互不相邻，对角也不行。",
    ],
  },
  akari: {
    side: 7,
    name: ["Light Up", "美术馆"],
    rules: [
      "Light every cell with lamps that do not shine on each other. A number counts the lamps beside its wall.",
      "放灯照亮所有格子，灯不能互相照到。数字表示墙旁的灯数。",
    ],
    typing: ["Type x for a plain wall.", "没有数字的墙输入 x。"],
  },
  minesweeper: {
    side: 7,
    name: ["Minesweeper", "扫雷"],
    rules: ["A number counts the mines in the eight cells round it.", "数字表示周围八格中的雷数。"],
  },
  nonogram: {
    side: 8,
    name: ["Nonogram", "数织"],
    rules: [
      "The numbers beside a line are the lengths of its shaded runs, in order.",
      "每行每列旁的数字依次是连续涂黑段的长度。",
    ],
  },
  tents: {
    side: 7,
    name: ["Tents", "帐篷"],
    rules: [
      "Pitch a tent beside each tree, with no two tents touching. The numbers count each line's tents.",
      "每棵树旁搭一顶帐篷，帐篷互不相邻。数字是该行或该列的帐篷数。",
    ],
    typing: ["Type x for a tree.", "树输入 x。"],
  },
  norinori: {
    side: 6,
    name: ["Norinori", "海苔"],
    rules: [
      "Shade two cells in each region, so that each shaded cell is beside exactly one other.",
      "每个区域涂黑两格，每个黑格恰与一个黑格相邻。",
    ],
  },
  shikaku: {
    side: 7,
    name: ["Shikaku", "数方"],
    rules: [
      "Cut the grid into rectangles, each with one number, which is its area.",
      "把盘面分成矩形，每个矩形恰含一个数，等于它的面积。",
    ],
  },
  hitori: {
    side: 6,
    name: ["Hitori", "数壹"],
    rules: [
      "Shade cells so that no line shows a number twice. Shaded cells share no side, and the rest stay connected.",
      "涂黑一些格子，使每行每列剩下的数不重复。黑格不相邻，白格连成一片。",
    ],
  },
  heyawake: {
    side: 6,
    name: ["Heyawake", "数间"],
    rules: [
      "Shaded cells share no side, the rest stay connected, and no white line crosses two borders. A number counts its room's shaded cells.",
      "黑格不相邻，白格连成一片，连续的白格不能穿过两道房间边界。数字是该房间的黑格数。",
    ],
  },
  lits: {
    side: 6,
    name: ["LITS", "四格骨墙"],
    rules: [
      "Shade a tetromino in each region. All are connected, with no 2x2 block, and no two of one shape share a side.",
      "每个区域涂黑一个四格骨牌。黑格连成一片，没有 2x2 的黑块，同形的骨牌不相邻。",
    ],
  },
  nurikabe: {
    side: 6,
    name: ["Nurikabe", "数墙"],
    rules: [
      "Each number is the size of its own island. The shaded sea is connected, with no 2x2 block.",
      "每个数字是它所在岛的大小。涂黑的海连成一片，没有 2x2 的黑块。",
    ],
  },
  slitherlink: {
    side: 7,
    name: ["Slitherlink", "数回"],
    rules: [
      "Draw one loop along the sides. A number counts the sides of its cell that are on the loop.",
      "沿格线画一条回路。数字表示该格有几条边在回路上。",
    ],
  },
  masyu: {
    side: 7,
    name: ["Masyu", "珍珠"],
    rules: [
      "One loop goes straight through each white pearl (w) and turns next to it. It turns on each black pearl (b), and goes straight on both sides.",
      "一条回路直穿每颗白珠（w），并在其前或后一格转弯；在每颗黑珠（b）上转弯，且前后两格都直行。",
    ],
  },
  numberlink: {
    side: 6,
    name: ["Numberlink", "数连"],
    rules: ["Join each two equal numbers by paths that do not meet.", "用互不相交的路径连接相同的数字。"],
  },
};

export type Genre = keyof typeof GENRES;

export const isGenre = (name?: string): name is Genre => Object.hasOwn(GENRES, name ?? "");

export const PUZZLE_WORDS = {
  puzzleTagline: ["Solve a puzzle, check that it is unique, or make one.", "解谜题，判断解是否唯一，或者出一道题。"],
  genre: ["Genre", "题型"],
  generate: ["Generate", "生成"],
  symmetric: ["Symmetric clues", "提示对称"],
  blank: ["Start blank", "从空白开始"],
  view: ["Show", "显示"],
  thePuzzle: ["Puzzle", "题目"],
  aSolution: ["Solution", "解"],
  anotherSolution: ["Another solution", "另一个解"],
  print: ["Print", "打印"],
  share: ["Copy a link", "复制链接"],
  copied: ["Copied.", "已复制。"],
  pastePuzzle: ["Paste a puzzle, or a puzz.link address", "粘贴题目或 puzz.link 网址"],
  editorHelp: [
    "Or set the clues here; a click on the picture finds a cell's field. Rows and Columns apply to the next puzzle. In a grid of regions or cages, equal words form one.",
    "也可以在下面手动设置提示；点击图中的格子可跳到对应的输入框。行数和列数只对下一道题生效。在区域或笼的表格里，内容相同的格子属于同一块。",
  ],
  firstOnly: ["Only the first puzzle of the text is shown.", "只显示文本中的第一道题。"],
  "verdict-unique": ["It has exactly one solution.", "恰有一个解。"],
  "verdict-several": ["It has more than one solution.", "不止一个解。"],
  "verdict-infeasible": ["It has no solution.", "无解。"],
  "part-header": ["Rows, columns, and stars or mines", "行数、列数，以及星数或雷数"],
  "part-givens": ["Givens", "已知格"],
  "part-clues": ["Clues", "提示"],
  "part-regions": ["Regions", "区域"],
  "part-cages": ["Cages", "笼"],
  "part-column-totals": ["The columns' totals", "各列的总数"],
  "part-row-totals": ["The rows' totals", "各行的总数"],
  "part-column-runs": ["The runs of each column", "各列的连续段"],
  "part-row-runs": ["The runs of each row", "各行的连续段"],
};
