// Small helpers for the document. Users' text only ever becomes textContent or a value.

export const find = <T extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as T;

export const all = <T extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document) => [
  ...within.querySelectorAll<T>(selector),
];

/** A screen reader reads a live region again whenever it is written, so equal text is left alone. */
export function write(element: HTMLElement, text = ""): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Setting an equal value would move the caret. */
export function fill(control: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (control.value !== value) control.value = value;
}

const drawn = new WeakMap<HTMLElement, string>();

/** The library escapes all text in its pictures. */
export function draw(element: HTMLElement, svg = ""): void {
  if (drawn.get(element) === svg) return;
  drawn.set(element, svg);
  element.replaceChildren(svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/** In milliseconds. A browser may start to read a download only after the click has returned. */
const DOWNLOAD_PATIENCE = 60_000;

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE);
}
