// Wires the controls to the state, and the state to the solver. Users' text only ever becomes textContent.

import { Grid } from "./board";
import { type Reply, Solver } from "./solver";
import {
  commandLine,
  DEFAULT,
  fits,
  fromAddress,
  GALLERY,
  MAX_SIDE,
  RULES,
  resized,
  type State,
  toAddress,
} from "./state";
import { type Answer, inChinese, type Phrase, phrase } from "./words";

const TERRAINS: Record<string, Phrase> = { ".": "open", "*": "hole", "#": "wall", "@": "fixed" };
/** In milliseconds. Quicker work shows no progress, and addresses change no faster than browsers allow. */
const BUSY_DELAY = 120;
const ADDRESS_DELAY = 200;

const find = <T extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as T;
const form = find<HTMLFormElement>("question");
const control = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

let state: State = DEFAULT;
let isChinese = navigator.language.startsWith("zh");
let reply: Reply = {};
let frame = 0;
let busyTimer = 0;
let addressTimer = 0;
const history: State[] = [];

const say = (key: Phrase) => phrase(key, isChinese);
const solver = new Solver((done) => find("progress").setAttribute("value", String(done)));
const brush = () => (document.querySelector("[name=brush]:checked") as HTMLInputElement).value;
const grid = new Grid(find("board"), brush, (board, isNew) => change({ board }, isNew));

function setBusy(isBusy: boolean): void {
  clearTimeout(busyTimer);
  find("progress").removeAttribute("value");
  find("busy").hidden = true;
  if (!isBusy) return;
  busyTimer = window.setTimeout(() => {
    find("busy").hidden = false;
    if (!reply.json) showAnswer();
  }, BUSY_DELAY);
}

function ask(want: string, question: State, number: number, done: (reply: Reply) => void): void {
  setBusy(true);
  solver.ask(want, question, number, (reply) => {
    setBusy(false);
    done(reply);
  });
}

/** The library escapes all text in its pictures. */
function draw(id: string, svg: string): void {
  find(id).replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

function showBoard(answer: Answer): void {
  const used = new Set((answer.cells ?? answer.tiles?.flat())?.map(String));
  grid.show(
    state.board,
    (row, column, symbol) =>
      `${row + 1}, ${column + 1}: ${say(TERRAINS[symbol])}${used.has(`${row},${column}`) ? `, ${say("used")}` : ""}`,
  );
}

function showFailure({ error, tooLarge }: Reply): void {
  find("error").textContent = error ?? "";
  if (error) find("headline").textContent = say(tooLarge ? "tooLarge" : "badInput");
  if (tooLarge) find<HTMLDetailsElement>("command-box").open = true;
}

function showAnswer(): void {
  const answer: Answer = JSON.parse(reply.json ?? "{}");
  const [headline, proof] = isChinese && reply.json ? inChinese(state.task, answer) : [reply.headline, reply.proof];
  find("headline").textContent = headline ?? "";
  find("proof").textContent = (state.proof && proof) || "";
  showFailure(reply);
  if (reply.svg) draw("picture", reply.svg);
  find("stage").classList.toggle("stale", !reply.svg);
  find("sample").hidden = (answer.count ?? "0") === "0";
  find("walk").hidden = !reply.paths;
  find("save-svg").disabled = find("save-json").disabled = !reply.json;
  control("forced").disabled = reply.canForce === false;
  showBoard(answer);
}

function showStep(wanted: number): void {
  const last = (reply.paths ?? 0) + 1;
  frame = Math.min(Math.max(wanted, 0), last);
  find("steps").hidden = false;
  find("frame").textContent =
    frame === 0 ? say("graphStep") : frame === last ? say("coverStep") : `${say("pathStep")} ${frame} / ${last - 1}`;
  ask("step", state, frame, (step) => (step.svg ? draw("step-picture", step.svg) : showFailure(step)));
}

function change(changes: Partial<State>, remember = true): void {
  if (remember) history.push(state);
  state = { ...state, ...changes };
  const rows = state.board.split("\n");
  [find("rows").value, find("columns").value] = [String(rows.length), String(rows[0].length)];
  for (const [name, value] of Object.entries(state).filter(([name]) => name !== "board")) {
    if (typeof value === "boolean") control(name).checked = value;
    else if (control(name).value !== String(value)) control(name).value = String(value);
  }
  for (const label of form.querySelectorAll<HTMLElement>("[data-for]"))
    label.hidden = !label.dataset.for?.split(" ").includes(state.task);
  find("command").textContent = commandLine(state);
  find("undo").disabled = history.length === 0;
  find("steps").hidden = find("walk").hidden = find("sample").hidden = true;
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => window.history.replaceState(null, "", toAddress(state)), ADDRESS_DELAY);
  reply = {};
  ask("answer", state, 0, (answer) => {
    reply = answer;
    showAnswer();
  });
  showBoard({});
}

function translate(): void {
  document.documentElement.lang = isChinese ? "zh" : "en";
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]"))
    element.textContent = say(element.dataset.text as Phrase);
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]"))
    element.ariaLabel = say(element.dataset.label as Phrase);
  find("language").textContent = say("language");
}

function download(name: string, type: string, text = ""): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function openAddress(): void {
  const linked = fromAddress(location.hash);
  find("text-error").textContent = "";
  change(linked ?? DEFAULT, false);
  find("notice").textContent = linked ? "" : say("badLink");
}

function undo(): void {
  if (history.length > 0) change(history.pop() ?? {}, false);
}

function loadText(): void {
  ask("read", { ...state, board: find("text").value }, 0, ({ rows, error }) => {
    find("text-error").textContent = error ?? (rows && fits(rows) ? "" : say("tooWide"));
    change(rows && fits(rows) ? { board: rows.join("\n") } : {}, !find("text-error").textContent);
  });
}

for (const [name, example] of Object.entries(GALLERY)) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    onclick: () => change({ ...DEFAULT, ...example }),
  });
  button.dataset.text = name;
  find("gallery").append(button);
}
form.onsubmit = (event) => event.preventDefault();
form.oninput = (event) => {
  const { name, type, checked, value } = event.target as HTMLInputElement;
  if (type === "number" && !(Number(value) >= 1)) return;
  change({
    [name]: type === "checkbox" ? checked : type === "number" ? Math.floor(Number(value)) : value,
    ...(name === "ruleKind" && { rule: RULES[value] }),
  });
};
const side = (id: string) => Math.min(Math.max(Math.floor(Number(find(id).value)) || 1, 1), MAX_SIDE);
find("rows").onchange = find("columns").onchange = () =>
  change({ board: resized(state.board, side("rows"), side("columns")) });
find("clear").onclick = () => change({ board: resized("", side("rows"), side("columns")) });
find("undo").onclick = undo;
find("load").onclick = loadText;
find("cancel").onclick = () => {
  solver.cancel();
  setBusy(false);
  if (!reply.json) find("headline").textContent = say("cancelled");
};
find("sample").onclick = () =>
  ask("sample", state, Math.floor(Math.random() * 2 ** 32), (sample) =>
    sample.svg ? draw("picture", sample.svg) : showFailure(sample),
  );
find("walk").onclick = () => {
  showStep(0);
  find("next").focus();
};
find("back").onclick = () => showStep(frame - 1);
find("next").onclick = () => showStep(frame + 1);
find("save-svg").onclick = () => download("qipan.svg", "image/svg+xml", reply.picture);
find("save-json").onclick = () => download("qipan.json", "application/json", reply.json);
find("language").onclick = () => {
  isChinese = !isChinese;
  translate();
  showAnswer();
};
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo();
});
addEventListener("hashchange", openAddress);
translate();
openAddress();
