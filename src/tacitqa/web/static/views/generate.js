// The Generate view: a SQuAD file in, and each new question beside its original.

import { markChanges } from "../changes.js";
import { Failure, post, postForReply } from "../client.js";
import { button, capitalized, counted, el, fill } from "../dom.js";
import { relationName } from "../facts.js";
import { clearErrors, fileItem, offerExamples, onFiles, onSubmit, runner, showError } from "../forms.js";

const FORMATS = { json: "SQuAD JSON", jsonl: "JSON Lines", csv: "CSV", parquet: "Parquet" };
const ROWS_AT_ONCE = 50;
const SAMPLE = [
  ["Ida bought the couch at a flea market in Lyon.", "Who bought the couch?", "Ida"],
  ["The doctor began her shift at noon.", "When did the doctor begin her shift?", "at noon"],
  ["In winter the summit is covered with snow.", "What covers the summit in winter?", "snow"],
  ["The cook squeezed a lemon over the fish.", "What did the cook squeeze over the fish?", "a lemon"],
  ["Omar repaired the bicycle in the cellar.", "Where did Omar repair the bicycle?", "in the cellar"],
  ["The town built three bridges in one decade.", "How many bridges were built in one decade?", "three"],
];

export function start(section) {
  const form = section.querySelector("form");
  const run = runner(form, section.querySelector(".result"));
  let chosen;

  function choose(file) {
    chosen = file;
    clearErrors(form);
    const size = file && `${Math.ceil(file.size / 1000).toLocaleString("en")} kB`;
    fill(form.querySelector(".files"), file && fileItem(file.name, size, () => choose(null)));
  }

  onFiles(form, ([file]) => choose(file));
  offerExamples(form, { "A small sample": {} }, () => choose(sampleFile()));
  onSubmit(form, () =>
    run(async (signal) => {
      const order = new FormData();
      for (const [name, value] of new FormData(form)) {
        if (name !== "file" && value.trim()) order.append(name, value.trim());
      }
      if (!chosen) throw new Failure("choose a file first, or try the sample", "file");
      if (!order.has("kind")) throw new Failure("choose at least one kind", "kind");
      order.set("file", chosen);
      return generated(await post("generate", order, signal));
    }),
  );
}

function sampleFile() {
  const rows = SAMPLE.map(([context, question, text]) => {
    const answers = [{ text, answer_start: context.indexOf(text) }];
    return JSON.stringify({ context, question, answers });
  });
  return new File([rows.join("\n")], "sample.jsonl");
}

function generated({ rows, tally, card }) {
  const fresh = rows.filter((row) => row.kind !== "base");
  const kinds = Object.entries(tally.rows).filter(([kind]) => kind !== "base");
  const summary = el(
    "div",
    { class: "card stack" },
    el(
      "div",
      {},
      el("p", { class: "answer" }, counted(fresh.length, "new question")),
      el("p", { class: "muted" }, `from ${counted(tally.read, "original")} `, kinds.map(kindCount)),
    ),
    fresh.length > 0 && downloads(rows, card),
    skips(tally),
  );
  return el("div", { class: "stack" }, summary, fresh.length > 0 && pairs(fresh));
}

const kindCount = ([kind, count]) => [el("span", { class: "badge" }, `${count} ${kind}`), " "];

function downloads(rows, card) {
  const bar = el("div", { class: "downloads" }, el("h2", {}, "Download"));
  let lastFormat = "jsonl";
  const download = async (format) => {
    clearErrors(bar);
    try {
      save(await (await postForReply("convert", { rows, format })).blob(), `level2.${format}`);
      lastFormat = format;
    } catch ({ message }) {
      showError(bar, { message });
    }
  };
  bar.append(
    ...Object.entries(FORMATS).map(([format, label]) => button(label, () => download(format))),
    // `evaluate` looks for the card beside the dataset, under this name.
    button("Dataset card", () => save(new Blob([card]), `level2.${lastFormat}.card.md`)),
  );
  return bar;
}

function save(blob, name) {
  const address = URL.createObjectURL(blob);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function skips(tally) {
  const lines = Object.entries(tally.skips).flatMap(([kind, reasons]) =>
    Object.entries(reasons).map(([reason, count]) => el("li", {}, `${capitalized(kind)}: ${reason} (${count})`)),
  );
  const isAll = !Object.keys(tally.rows).length;
  return lines.length > 0 && el("details", { open: isAll }, el("summary", {}, "Why others were skipped"), el("ul", {}, lines));
}

function pairs(rows) {
  const list = el("ol", { class: "pairs" });
  const more = button("Show more", showMore);

  function showMore() {
    list.append(...rows.slice(list.children.length, list.children.length + ROWS_AT_ONCE).map(pair));
    more.hidden = list.children.length === rows.length;
  }

  showMore();
  return el("div", { class: "card" }, list, more);
}

function pair(row) {
  const [before, after] = markChanges(row.base_question, row.question);
  const side = (label, question, { text }) =>
    el("div", {}, el("small", {}, label), el("p", {}, question), el("p", { class: "muted" }, `Answer: ${text[0] ?? "none"}`));
  const facts = row.facts.map((fact) => `${fact.subject} → ${relationName(fact.relation)} → ${fact.object}`);
  return el(
    "li",
    {},
    side("Original", before, row.base_answers),
    side(`New, by ${row.kind}`, after, row.answers),
    el("details", {}, el("summary", {}, facts.join("; ")), el("blockquote", { class: "article" }, row.context)),
  );
}
