// Every phrase of the page in English and Chinese. English answers come worded from the library.

const PHRASES = {
  tagline: ["Draw a board. Get the exact answer, and why.", "画一个棋盘，得到精确答案和证明。"],
  language: ["中文", "English"],
  gallery: ["Examples", "示例"],
  robots: ["Robots behind walls", "墙后的机器人"],
  mutilated: ["Mutilated chessboard", "缺角棋盘"],
  knights: ["Knights", "骑士"],
  queens: ["Eight queens", "八皇后"],
  pentominoes: ["Pentominoes", "五格骨牌"],
  runs: ["Diagonal runs", "斜线连色"],
  board: ["Board", "棋盘"],
  brush: ["Paint with", "画笔"],
  open: ["Open", "空地"],
  hole: ["Hole", "坑"],
  wall: ["Wall", "墙"],
  fixed: ["Fixed piece", "固定棋子"],
  used: ["in the solution", "在解中"],
  undo: ["Undo", "撤销"],
  clear: ["Clear", "清空"],
  keys: [
    "Click or drag to paint, or use the arrow keys and Space. Attacks pass over holes and stop at walls.",
    "点击或拖动来绘制，也可用方向键和空格键。攻击越过坑，止于墙。",
  ],
  rows: ["Rows", "行数"],
  columns: ["Columns", "列数"],
  paste: ["Paste a board as text", "粘贴文本棋盘"],
  load: ["Use this board", "使用这个棋盘"],
  tooWide: [
    "The page takes up to 100 rows and columns. The command takes far more.",
    "本页最多 100 行、100 列；更大的棋盘请用命令行。",
  ],
  badLink: ["This link does not hold a question that the page can show.", "这个链接里的问题无法显示。"],
  question: ["Question", "问题"],
  place: ["Place the most pieces", "放置最多的棋子"],
  tile: ["Tile the board", "铺砌棋盘"],
  lines: ["Cover with lines", "用行列线覆盖"],
  dominoes: ["Cover with dominoes", "用多米诺覆盖"],
  colourings: ["Count colourings", "染色计数"],
  placements: ["Count placements", "摆放计数"],
  largest: ["Count the largest placements", "最大摆放计数"],
  tilings: ["Count tilings", "铺砌计数"],
  piece: ["Piece", "棋子"],
  shapes: ["Shapes", "形状"],
  once: ["Each shape at most once", "每种形状至多一次"],
  colours: ["Colours", "颜色数"],
  ruleKind: ["Kind", "类型"],
  rule: ["Rule", "规则"],
  run: ["No equal run of this length", "禁止此长度的同色连线"],
  avoid: ["This pattern never appears", "禁止此图案"],
  block: ["Holds for every block", "每个方块都满足"],
  cell: ["Holds for every cell", "每个格子都满足"],
  showProof: ["Show the proof", "显示证明"],
  showForced: ["Show what every optimum uses, and none", "显示必选和必不选的格子"],
  working: ["Working", "计算中"],
  cancel: ["Cancel", "取消"],
  cancelled: ["Cancelled.", "已取消。"],
  tooLarge: ["Too large for a browser. The command below can try it.", "超出浏览器的能力，可以试试下面的命令。"],
  badInput: ["That cannot be answered as it stands.", "输入有误，无法求解。"],
  sample: ["Draw a uniform sample", "均匀随机抽样"],
  walk: ["Step through the matching", "逐步查看匹配"],
  back: ["Back", "上一步"],
  next: ["Next", "下一步"],
  graphStep: ["The graph", "二分图"],
  pathStep: ["Augmenting path", "增广路"],
  coverStep: ["The cover proves that no path is left", "点覆盖证明再无增广路"],
  command: ["The same on the command line", "对应的命令行"],
};

export type Phrase = keyof typeof PHRASES;

export const phrase = (key: Phrase, isChinese: boolean): string => PHRASES[key][Number(isChinese)];

/** What the page reads of an answer's JSON. */
export interface Answer {
  value?: number;
  bound?: number;
  count?: string;
  complete?: boolean;
  basis?: string;
  cells?: number[][];
  tiles?: number[][][];
  proof?: { kind: string } & Partial<
    Record<"segments" | "pairs" | "singles" | "cells" | "neighbours" | "cliques", unknown[]>
  >;
}

/** The headline and the proof in Chinese. */
export function inChinese(task: string, answer: Answer): [string, string] {
  const { value, bound, count, proof } = answer;
  if (count !== undefined) return [`共 ${count} 种。`, ""];
  const tiling = answer.complete ? "恰好铺满" : "无法铺满";
  const best =
    {
      place: `最多放 ${value} 枚棋子。`,
      tile: `${answer.tiles?.length} 块，${tiling}。`,
      lines: `最少用 ${value} 条线。`,
    }[task] ?? `最少用 ${value} 块多米诺。`;
  const reasons: Record<string, string> = {
    segments: `这 ${proof?.segments?.length} 条线段盖住所有可用的空地，每条至多放一枚。`,
    pairs: `可用的空地分成 ${proof?.pairs?.length} 对互相攻击的格子和 ${proof?.singles?.length} 个单格，每组至多放一枚。`,
    cliques: `这 ${proof?.cliques?.length} 组格子内部两两攻击，每组至多放一枚；按权覆盖所有空地即得上界。`,
    area: answer.complete ? "每块空地都已盖住。" : "按面积不可能盖住更多。",
    crowded: `这 ${proof?.cells?.length} 个格子只有 ${proof?.neighbours?.length} 个邻格，所以无法铺满。`,
    prices: "每块的价值不超过它所用格子的价格之和，总价即上界。",
    apart: `这 ${proof?.cells?.length} 个格子两两不能被一起盖住。`,
  };
  const search =
    answer.basis === "floating-point-search"
      ? "没有简短证明：最优性依赖浮点分支定界。"
      : "没有简短证明：结论来自精确搜索。";
  return [
    bound === undefined ? best : `目前最好是 ${value}，未证明最优；上界是 ${bound}。`,
    proof ? `证明：${reasons[proof.kind]}` : search,
  ];
}
