// The form, to and from a question.

import { all, fill, find, write } from "./dom";
import {
  applies,
  DEFAULT,
  hasColours,
  kindsFor,
  NAMES,
  onGrid,
  type Question,
  RULES,
  type RuleKind,
  sizesFor,
  usedSizes,
} from "./question";
import type { Language } from "./replies";
import { word } from "./words";

type Control = HTMLInputElement | HTMLSelectElement;

/** Edits with the same `group`, one after another, are undone as one. */
export type Edit = (changes: Partial<Question>, group?: unknown) => void;

const form = find<HTMLFormElement>("question");

function offerOnly(select: HTMLSelectElement, values: readonly string[]): void {
  for (const option of all<HTMLOptionElement>("option:not([value=''])", select)) {
    option.hidden = option.disabled = !values.includes(option.value);
  }
}

export function showForm(question: Question, language: Language): void {
  const shown = { ...question, sizes: usedSizes(question) };
  for (const control of all<Control>("[name]", form)) {
    const value = shown[control.name as keyof Question];
    if (typeof value === "boolean") (control as HTMLInputElement).checked = value;
    else fill(control, String(value));
    // A list of names stands beside the field that takes any spelling.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
    const row = control.closest<HTMLElement>(".field, label");
    if (row) row.hidden = !applies(control.name as keyof Question, question);
  }
  // Nothing that changes the answer stays folded away.
  const isSet = ({ name }: Control) =>
    applies(name as keyof Question, question) && question[name as keyof Question] !== DEFAULT[name as keyof Question];
  if (all<Control>("#more [name]").some(isSet)) find<HTMLDetailsElement>("more").open = true;
  offerOnly(find<HTMLSelectElement>("sizes"), sizesFor(question));
  for (const [field, names] of Object.entries(NAMES[question.grid])) {
    offerOnly(all<HTMLSelectElement>(`select[name=${field}]`, form)[0], names);
  }
  find("shapes-help").hidden = question.grid !== "square";
  write(find("amount-name"), word(hasColours(question) ? "total" : "amount", language));
  showRules(question, language);
}

/** Rows are kept, not made afresh, so that the one being typed in keeps the focus. */
function showRules(question: Question, language: Language): void {
  const list = find("rules");
  while (list.children.length > question.rules.length) list.lastElementChild?.remove();
  while (list.children.length < question.rules.length) {
    list.append(find<HTMLTemplateElement>("rule").content.cloneNode(true));
  }
  for (const [place, row] of all(":scope > *", list).entries()) {
    const { kind, text } = question.rules[place];
    const [select] = all<HTMLSelectElement>("select", row);
    row.hidden = !kindsFor(question).includes(kind);
    offerOnly(select, kindsFor(question));
    fill(select, kind);
    fill(all<Control>("input", row)[0], text);
    write(all("p", row)[0], word(`${kind}Help`, language));
  }
  find("add-rule").hidden = !applies("rules", question);
}

export function listenToForm(current: () => Question, edit: Edit): void {
  const placeOf = (target: HTMLElement) => all("#rules > *").findIndex((row) => row.contains(target));
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = (event) => {
    const control = event.target as HTMLInputElement;
    const isTyped = control.type === "text";
    const group = isTyped ? control : undefined;
    const place = placeOf(control);
    if (control.name === "grid") return edit(onGrid(current(), control.value as Question["grid"]));
    if (place < 0)
      return edit({ [control.name]: control.type === "checkbox" ? control.checked : control.value }, group);
    const { rules } = current();
    const kind = isTyped ? rules[place].kind : (control.value as RuleKind);
    edit({ rules: rules.with(place, { kind, text: isTyped ? control.value : RULES[kind] }) }, group);
  };
  find("add-rule").onclick = () => {
    const [kind] = kindsFor(current());
    edit({ rules: [...current().rules, { kind, text: RULES[kind] }] });
    all("#rules input").at(-1)?.focus();
  };
  find("rules").onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    edit({ rules: current().rules.toSpliced(placeOf(target), 1) });
    find("add-rule").focus();
  };
}
