// The Workbench's page. It sends each click, edit and file to Python, and shows the HTML that comes back.
// Python is in hani_catalog/workbench/session.py, and the controls are in templates/workbench/controls.html.
import { download, Engine, fetched } from "./workbench-engine.js";
import { DRAFT_KEY, droppedFiles, keepDraft, keptDraft, saveFile } from "./workbench-files.js";
import { patch, resetControl } from "./workbench-patch.js";

const SLOW_MS = 400;
const STOPPABLE_MS = 3000;

const settings = JSON.parse(document.body.dataset.settings);
const byId = (id) => document.getElementById(id);
const app = byId("app");
const otherTabs = new BroadcastChannel(DRAFT_KEY);
const queue = [];
let runtime;
let engine;
let isBusy = true;
let kept;
let paper;

function tell(trouble) {
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  if (trouble) byId("trouble").scrollIntoView({ block: "nearest" });
}

// Talking to Python

/** Queues an action. Of several edits to one field, only the last is worth sending. */
function send(action, fields = {}, { files = [], form, isFromHistory = false } = {}) {
  if (action === "edit" && queue.at(-1)?.fields.field === fields.field) queue.pop();
  queue.push({ action, fields, files, form, isFromHistory });
  app.setAttribute("aria-busy", "true");
  if (!isBusy) work();
}

async function work() {
  isBusy = true;
  while (queue.length > 0) {
    const { form, isFromHistory, ...message } = queue.shift();
    const timers = [
      setTimeout(() => byId("working").removeAttribute("hidden"), SLOW_MS),
      setTimeout(() => byId("stop").removeAttribute("hidden"), STOPPABLE_MS),
    ];
    try {
      const answer = await engine.ask(message);
      rememberStep(answer.step, isFromHistory || message.action === "restore");
      await show(answer, form);
    } catch (error) {
      await recover(error, message.action);
    }
    timers.forEach(clearTimeout);
    byId("working").hidden = byId("stop").hidden = true;
  }
  isBusy = false;
  app.setAttribute("aria-busy", "false");
}

async function show(answer, form) {
  if (form && !answer.refused) form.reset();
  patch(app, answer.html);
  const stillTyping = new Set(queue.map(({ fields }) => fields.field));
  for (const control of app.querySelectorAll("[data-edit], select[data-action]")) {
    if (!stillTyping.has(control.id)) resetControl(control);
  }
  if (answer.focus) focusOn(answer.focus);
  if (answer.download) saveFile(answer.download);
  if (answer.document) showPaper(answer.document);
  if (answer.keep) await keep(answer.keep);
}

async function keep(bytes) {
  kept = bytes;
  try {
    await keepDraft(bytes);
    otherTabs.postMessage(bytes);
    tell("");
  } catch {
    tell("This browser will not keep your draft. Save the zip, and the class, before you leave.");
  }
}

/** Starts a new Python, on the work as it last was. If that work is what failed, on none. */
async function recover(error, action) {
  byId("stop").hidden = true;
  engine.stop();
  queue.length = 0;
  await startEngine();
  const cause = error.name === "AbortError" ? "Stopped." : `The Workbench had to start again. (${error.message})`;
  if (action === "restore") {
    send("restore");
    tell(`${cause} Your draft was not opened. Reload the page to try again.`);
  } else {
    restore();
    tell(`${cause} Your work is as it was before.`);
  }
}

async function startEngine() {
  engine = new Engine(runtime.worker);
  const address = new URL("..", location.href).href;
  await engine.ask({ parts: runtime.parts, site: settings.site, address, hasOverrides: settings.has_overrides });
}

function restore() {
  send("restore", {}, { files: kept ? [["draft", new Blob([kept])]] : [] });
}

async function openListed(fields) {
  const listed = settings.site.scenarios.find(({ id }) => id === fields.scenario);
  if (!listed) return tell("This catalogue publishes no points for that scenario.");
  try {
    const bundled = listed.bytes && runtime.parts.scenarios.slice(...listed.bytes);
    const zip = bundled ?? (await (await fetched(listed.download)).blob());
    send("open", fields, { files: [[`${listed.id.split("/").pop()}.zip`, zip]] });
  } catch (error) {
    tell(`That scenario could not be downloaded. ${error.message}`);
  }
}

/** A scenario's page links here with `#scenario=ID`, and perhaps `&step=deals`. */
async function followLink() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!fields.scenario) return;
  history.replaceState(null, "", location.pathname);
  await openListed(fields);
}

/** Gives each step an entry in the browser's history, so that Back does not leave the Workbench. */
function rememberStep(step, replacesEntry) {
  if (replacesEntry || !history.state?.step) history.replaceState({ step }, "");
  else if (step !== history.state.step) history.pushState({ step }, "");
}

// What stays in the page

function focusOn(id) {
  const element = byId(id) ?? byId("heading");
  const isNewScreen = id === "heading" || id === "debrief";
  if (isNewScreen) scrollTo(0, 0);
  element?.focus({ preventScroll: isNewScreen });
  if (element instanceof HTMLInputElement) element.select();
}

function showPaper(file) {
  paper = file;
  // A second document in the same frame would add an entry to the browser's history.
  const last = byId("paper").querySelector("iframe");
  const frame = last.cloneNode();
  frame.srcdoc = new TextDecoder().decode(file.content);
  last.replaceWith(frame);
  byId("paper").showModal();
}

async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(button.previousElementSibling.href);
    button.textContent = "Copied";
  } catch {
    tell("This browser would not copy the link. Open it, and copy its address.");
  }
}

async function project(frame) {
  await frame.requestFullscreen?.();
  frame.focus();
}

/** In the table of points, Enter and the up and down arrows move within a column, as in a spreadsheet. */
function moveInColumn(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const cell = event.target.closest("table.points :is(td, th):has(> input)");
  if (!step || !cell || event.target.tagName !== "INPUT" || event.isComposing) return;
  const column = [...cell.closest("table").querySelectorAll(`tr > :nth-child(${cell.cellIndex + 1}) > input`)];
  const next = column[column.indexOf(event.target) + step];
  event.preventDefault();
  if (next) focusOn(next.id);
}

// Events

app.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button || button.ariaDisabled === "true") return;
  const { action, ...fields } = button.dataset;
  if (action) send(action, fields);
  else if (fields.focus) focusOn(fields.focus);
  else if (fields.project) project(byId(fields.project));
  else if ("copy" in fields) copyLink(button);
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const { action, ...fixed } = form.dataset;
  const fields = { ...fixed, ...Object.fromEntries(new FormData(form)) };
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  if (action === "open-listed") openListed(fields);
  else send(action, fields, { form });
});

app.addEventListener("input", ({ target }) => {
  if (!("edit" in target.dataset)) return;
  const isUnticked = target.type === "checkbox" && !target.checked;
  send("edit", { field: target.id, value: isUnticked ? "" : target.value });
});

app.addEventListener("change", ({ target }) => {
  const { action } = target.dataset;
  if (!action) return;
  if (target.type !== "file") return send(action, { [target.name]: target.value });
  const files = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
  target.value = "";
  if (files.length > 0) send(action, {}, { files });
});

app.addEventListener("keydown", moveInColumn);

app.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const isSeveralCells = /[\t\n]/.test(text.trim());
  if (!isSeveralCells || !event.target.matches("table.points :is(td, th[scope=row]) > input")) return;
  event.preventDefault();
  send("paste-points", { at: event.target.id, text });
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const hasOwnUndo = event.target.matches?.(":is(input, textarea):not([data-edit])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || hasOwnUndo) return;
  event.preventDefault();
  send(key === "y" || event.shiftKey ? "redo" : "undo");
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});

addEventListener("dragleave", () => document.body.classList.remove("dragging"));

addEventListener("drop", async (event) => {
  document.body.classList.remove("dragging");
  if (!carriesFiles(event)) return;
  event.preventDefault();
  send("drop-files", {}, { files: await droppedFiles(event.dataTransfer) });
});

addEventListener("popstate", ({ state }) => {
  if (!state?.step) return;
  byId("paper").close();
  send("go", { step: state.step }, { isFromHistory: true });
});

addEventListener("hashchange", followLink);
byId("stop").addEventListener("click", () => engine.stop());
byId("paper-print").addEventListener("click", () => byId("paper").querySelector("iframe").contentWindow.print());
byId("paper-save").addEventListener("click", () => saveFile(paper));

// Another tab has changed the one draft that they share.
otherTabs.onmessage = ({ data }) => {
  kept = data;
  restore();
};

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => {
  document.documentElement.dataset.mdColorScheme = dark.matches ? "slate" : "default";
};
dark.onchange();

// Starting

function showProgress(received, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  byId("progress").value = received / total;
  byId("stage").textContent = `Loading ${megabytes(received)} of ${megabytes(total)} MB. Your browser keeps a copy.`;
}

async function start() {
  kept = await keptDraft().catch(() => undefined);
  restore();
  runtime = await download(settings.parts, showProgress);
  byId("progress").removeAttribute("value");
  byId("stage").textContent = "Starting…";
  await Promise.all([startEngine(), followLink()]);
  await work();
}

start().catch((error) => {
  const advice = "Reload to try again. It needs Chrome 112, Firefox 121 or Safari 16.4, or later.";
  tell(`The Workbench could not start. ${advice} (${error.message})`);
  byId("progress")?.remove();
  byId("stage")?.remove();
});
