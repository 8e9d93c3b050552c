// The grid that takes mouse, touch and keyboard, and that a screen reader reads.

import { between, type Cell, REGIONS, sizeOf } from "./board";

const MOVES: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
/** In pixels. A finger that moves further has not tapped. */
const TAP_RADIUS = 10;

export interface Painting {
  /** Starts a stroke, with the brush unless a symbol is given. Returns what carries it on to more cells. */
  start(cell: Cell, symbol?: string): (cells: Cell[]) => void;
  /** Whether a finger that moves paints, rather than scrolls. */
  fingerDrags(): boolean;
}

export class Grid {
  private cells: HTMLElement[][] = [];
  private cursor: Cell = [0, 0];
  private stroke?: { last: Cell; extend: (cells: Cell[]) => void };
  private touched?: PointerEvent;

  constructor(
    private element: HTMLElement,
    private painting: Painting,
  ) {
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.drag(event);
    element.onpointerup = (event) => this.lift(event);
    element.onpointercancel = () => this.forget();
    element.onkeydown = (event) => this.type(event);
  }

  show(board: string, regions: string, describe: (cell: Cell, symbol: string, region?: string) => string): void {
    if (String(sizeOf(board)) !== String(this.size())) this.rebuild(sizeOf(board));
    const regionRows = regions.split("\n");
    for (const [row, symbols] of board.split("\n").entries()) {
      for (const [column, cell] of this.cells[row].entries()) {
        const symbol = symbols[column];
        const region = regionRows[row]?.[column];
        const label = describe([row, column], symbol, region);
        // Writing only what differs keeps a large board quick.
        if (cell.dataset.symbol !== symbol) cell.dataset.symbol = symbol;
        if (cell.ariaLabel !== label) cell.ariaLabel = label;
        if (cell.dataset.region !== region) this.tint(cell, region);
      }
    }
  }

  private tint(cell: HTMLElement, region?: string): void {
    if (region === undefined) delete cell.dataset.region;
    else cell.dataset.region = region;
    cell.style.setProperty("--region", String(REGIONS.indexOf(region ?? "")));
  }

  private size(): Cell {
    return [this.cells.length, this.cells[0]?.length ?? 0];
  }

  private rebuild([rows, columns]: Cell): void {
    const make = (tag: string, role: string, children: HTMLElement[] = []) => {
      const element = Object.assign(document.createElement(tag), { role });
      element.append(...children);
      return element;
    };
    const hadFocus = this.element.contains(document.activeElement);
    this.cells = Array.from({ length: rows }, () => Array.from({ length: columns }, () => make("span", "gridcell")));
    this.element.replaceChildren(...this.cells.map((cells) => make("div", "row", cells)));
    this.forget();
    this.moveTo(this.cursor, hadFocus);
  }

  private clamped([row, column]: Cell): Cell {
    const [rows, columns] = this.size();
    return [Math.min(Math.max(row, 0), rows - 1), Math.min(Math.max(column, 0), columns - 1)];
  }

  /** Only the cursor's cell is a tab stop. */
  private moveTo(wanted: Cell, takeFocus: boolean): void {
    const old = this.element.querySelector("[tabindex]");
    this.cursor = this.clamped(wanted);
    const cell = this.cells[this.cursor[0]][this.cursor[1]];
    cell.tabIndex = 0;
    if (takeFocus) cell.focus();
    if (old !== cell) old?.removeAttribute("tabindex");
  }

  private under(event: PointerEvent): Cell {
    const box = this.element.getBoundingClientRect();
    const [rows, columns] = this.size();
    const row = Math.floor(((event.clientY - box.top) / box.height) * rows);
    return this.clamped([row, Math.floor(((event.clientX - box.left) / box.width) * columns)]);
  }

  private press(event: PointerEvent): void {
    this.forget();
    if (!event.isPrimary || event.button !== 0) return;
    // A size that is still being typed takes effect now. The click then belongs to a board that is gone.
    const before = this.cells;
    (document.activeElement as HTMLElement | null)?.blur();
    if (this.cells !== before) return;
    if (event.pointerType === "touch" && !this.painting.fingerDrags()) {
      this.touched = event;
      return;
    }
    this.element.setPointerCapture(event.pointerId);
    this.begin(this.under(event));
  }

  private begin(cell: Cell): void {
    this.moveTo(cell, false);
    this.stroke = { last: cell, extend: this.painting.start(cell) };
  }

  private drag(event: PointerEvent): void {
    const cell = this.under(event);
    if (!this.stroke || String(cell) === String(this.stroke.last)) return;
    this.stroke.extend(between(this.stroke.last, cell));
    this.stroke.last = cell;
  }

  private lift(event: PointerEvent): void {
    const down = this.touched;
    if (down && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < TAP_RADIUS) {
      this.begin(this.under(down));
    }
    this.forget();
  }

  private forget(): void {
    this.stroke = undefined;
    this.touched = undefined;
  }

  private type(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) this.moveTo([this.cursor[0] + move[0], this.cursor[1] + move[1]], true);
    else if (event.key === " " || event.key === "Enter") this.painting.start(this.cursor);
    else if (/^[.*#@\d]$/.test(event.key)) this.painting.start(this.cursor, event.key);
    else return;
    event.preventDefault();
  }
}
