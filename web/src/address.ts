// The page's address: its checksum, and how often it is written.

export type Entry = [key: string, value: string];

/** Some browsers refuse an address that changes over 100 times in 30 seconds. */
const BURST = 20;
const MILLISECONDS_PER_CHANGE = 400;

function checksum(entries: Entry[]): string {
  const codes = new TextEncoder().encode(JSON.stringify(entries));
  return codes.reduce((sum, code) => (Math.imul(sum, 31) + code) >>> 0, 0).toString(36);
}

/** With its version first and its checksum last. */
export function sealed(version: string, fields: Entry[]): string {
  const entries: Entry[] = [["v", version], ...fields];
  return `#${new URLSearchParams([...entries, ["check", checksum(entries)]])}`;
}

/** The fields, unless the link is damaged or of another version. */
export function unsealed(version: string, hash: string): Entry[] | undefined {
  const entries = [...new URLSearchParams(hash.slice(1))];
  const fields = entries.slice(1, -1);
  return String(entries) === String([...new URLSearchParams(sealed(version, fields).slice(1))]) ? fields : undefined;
}

export class Address {
  private timer = 0;
  private allowance = BURST;
  private waiting?: string;

  /** At once, so that a reload keeps it, unless a long burst of changes has used up the allowance. */
  replace(link: string): void {
    this.waiting = link;
    if (this.allowance === 0) return;
    this.allowance--;
    this.flush();
    this.timer ||= window.setInterval(() => this.recover(), MILLISECONDS_PER_CHANGE);
  }

  /** With its own place in the browser's history. */
  push(link: string): void {
    this.flush();
    history.pushState(null, "", link);
  }

  /** For when the user has gone to another address. */
  forget(): void {
    this.waiting = undefined;
  }

  private recover(): void {
    this.allowance++;
    if (this.waiting) this.replace(this.waiting);
    if (this.allowance < BURST) return;
    clearInterval(this.timer);
    this.timer = 0;
  }

  private flush(): void {
    if (this.waiting) history.replaceState(null, "", this.waiting);
    this.waiting = undefined;
  }
}
