// What every form shares: progress, errors beside their field, examples and dropped files.

import { get } from "./client.js";
import { button, capitalized, el, fill } from "./dom.js";

const QUIET_MILLISECONDS = 300;
const POLL_MILLISECONDS = 700;

// Gives a function that shows what `work(signal)` makes in `result`. A new run stops the last.
export function runner(form, result) {
  const placeholder = [...result.children];
  let current;
  return async (work) => {
    current?.abort();
    const run = (current = new AbortController());
    clearErrors(form);
    result.setAttribute("aria-busy", "true");
    showProgress(result, run);
    let shown = placeholder;
    try {
      shown = (await work(run.signal)) ?? placeholder;
    } catch (error) {
      if (!run.signal.aborted) showError(form, error);
    }
    run.abort();
    if (run !== current) return;
    result.removeAttribute("aria-busy");
    fill(result, shown);
    if (shown !== placeholder && result.getBoundingClientRect().top > innerHeight * 0.6) {
      result.scrollIntoView();
    }
  };
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

async function showProgress(result, run) {
  const label = el("p", {}, "Working…");
  const bar = el("progress", { "aria-label": "Progress" });
  const card = el("div", { class: "card working" }, label, bar, button("Stop", () => run.abort()));
  await pause(QUIET_MILLISECONDS);
  if (run.signal.aborted) return;
  fill(result, card);
  card.scrollIntoView({ block: "nearest" });
  while (!run.signal.aborted) {
    const status = await get("status", {}, run.signal).catch(() => null);
    const step = status?.steps.at(-1);
    label.textContent = step ? describeStep(step) : "Working…";
    if (step?.total) bar.value = step.done / step.total;
    else bar.removeAttribute("value");
    await pause(POLL_MILLISECONDS);
  }
}

export function describeStep({ description, done, total }) {
  return done && !total ? `${description}: ${done.toLocaleString("en")} so far…` : `${description}…`;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let errorCount = 0;

export function showError(form, { message, field }) {
  const [name] = (field ?? "").split(".");
  const place = [...form.querySelectorAll("[data-field]")].find((each) =>
    each.dataset.field.split(" ").includes(name),
  );
  // A message that starts with a file's name keeps that name's case.
  const text = /^\S+[.:]/.test(message) ? message : capitalized(message);
  const note = el("p", { class: "error", role: "alert", id: `error-${++errorCount}` }, text);
  (place ?? form).append(note);
  const input = place?.querySelector("input, textarea");
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", note.id);
  input?.focus();
}

export function clearErrors(form) {
  for (const note of form.querySelectorAll(".error")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

// `examples` maps a label to the values of the form's fields. One click fills them in and submits.
export function offerExamples(form, examples, prepare = () => {}) {
  const choose = (values) => {
    prepare();
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    form.requestSubmit();
  };
  fill(
    form.querySelector(".examples"),
    el("span", {}, "Try"),
    Object.entries(examples).map(([label, values]) => button(label, () => choose(values), { class: "chip" })),
  );
}

// Calls `take(files)` for files that are chosen in the form or dropped anywhere on its view.
export function onFiles(form, take) {
  const input = form.querySelector("[type=file]");
  const view = form.closest("section");
  const hasFiles = (event) => !view.hidden && event.dataTransfer.types.includes("Files");
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  });
  addEventListener("dragleave", () => form.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dragging");
    take([...event.dataTransfer.files]);
  });
}

export function fileItem(name, note, remove) {
  return el(
    "li",
    {},
    el("span", {}, name, el("small", {}, note)),
    button("×", remove, { "aria-label": `Remove ${name}` }),
  );
}
