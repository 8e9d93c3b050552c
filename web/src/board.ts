// The grid that takes mouse, touch and keyboard, and that a screen reader reads. The picture lies under it.

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Grid {
  private rows: string[] = [];
  private cells: HTMLElement[][] = [];
  private cursor = [0, 0];
  private ink?: string;

  /** `onPaint` hears whether the change starts a new stroke, so that undo takes a whole stroke back. */
  constructor(
    private element: HTMLElement,
    brush: () => string,
    private onPaint: (board: string, isNew: boolean) => void,
  ) {
    const inkAt = (row: number, column: number) => (this.rows[row]?.[column] === brush() ? "." : brush());
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      this.ink = inkAt(...this.under(event));
      this.paint(...this.under(event), this.ink, true);
    };
    element.onpointermove = (event) => this.ink && this.paint(...this.under(event), this.ink, false);
    element.onpointerup = element.onpointercancel = () => {
      this.ink = undefined;
    };
    element.onkeydown = (event) => {
      const [[row, column], move] = [this.cursor, MOVES[event.key]];
      if (move) this.moveTo(row + move[0], column + move[1])?.focus();
      else if (event.key === " " || event.key === "Enter") this.paint(row, column, inkAt(row, column), true);
      else if (/^[.*#@]$/.test(event.key)) this.paint(row, column, event.key, true);
      else return;
      event.preventDefault();
    };
  }

  show(board: string, describe: (row: number, column: number, symbol: string) => string): void {
    this.rows = board.split("\n");
    if (this.cells.length !== this.rows.length || this.cells[0].length !== this.rows[0].length) this.rebuild();
    this.cells.forEach((cells, row) => {
      cells.forEach((cell, column) => {
        const [symbol, label] = [this.rows[row][column], describe(row, column, this.rows[row][column])];
        if (cell.dataset.symbol !== symbol) cell.dataset.symbol = symbol;
        if (cell.ariaLabel !== label) cell.ariaLabel = label;
      });
    });
  }

  private rebuild(): void {
    const make = (tag: string, role: string, children: HTMLElement[] = []) => {
      const element = Object.assign(document.createElement(tag), { role });
      element.append(...children);
      return element;
    };
    this.cells = this.rows.map((row) => [...row].map(() => make("span", "gridcell")));
    this.element.replaceChildren(...this.cells.map((cells) => make("div", "row", cells)));
    this.element.parentElement?.style.setProperty("--rows", String(this.rows.length));
    this.element.parentElement?.style.setProperty("--columns", String(this.rows[0].length));
    this.moveTo(0, 0);
  }

  /** Only the cursor's cell is a tab stop. */
  private moveTo(row: number, column: number): HTMLElement | undefined {
    const cell = this.cells[row]?.[column];
    if (cell) {
      this.cells[this.cursor[0]]?.[this.cursor[1]]?.removeAttribute("tabindex");
      [cell.tabIndex, this.cursor] = [0, [row, column]];
    }
    return cell;
  }

  private under(event: PointerEvent): [number, number] {
    const box = this.element.getBoundingClientRect();
    return [
      Math.floor(((event.clientY - box.top) / box.height) * this.rows.length),
      Math.floor(((event.clientX - box.left) / box.width) * this.rows[0].length),
    ];
  }

  private paint(row: number, column: number, symbol: string, isNew: boolean): void {
    if (!this.moveTo(row, column) || (this.rows[row][column] === symbol && !isNew)) return;
    const painted = (text: string, at: number) =>
      at === row ? text.slice(0, column) + symbol + text.slice(column + 1) : text;
    this.onPaint(this.rows.map(painted).join("\n"), isNew);
  }
}
