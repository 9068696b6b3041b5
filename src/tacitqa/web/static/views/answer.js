// An answer, the chain of reasoning that led to it, and its evidence in the article.

import { capitalized, el, fill, part, percent } from "../dom.js";
import { factCard } from "../facts.js";

const ORIGINS = {
  text: "Stated in the text",
  attribute: "Typical, not stated",
  synonym: "Found through a synonym",
  definition: "Found through a definition",
  yes_no: "Yes or no",
  comparison: "A comparison of typical values",
};
// A long article is shown for this many characters on each side of the evidence.
const SHOWN_AROUND = 3000;

let showsReader = false;

// `articleOf(evidence)` is the text that it is in, if the page has it. `askReader` may be null.
export function answerCard(answer, articleOf, askReader) {
  const { evidence } = answer;
  return el(
    "div",
    { class: "card stack" },
    headline(answer),
    answer.facts.length > 0 && part(answer.answer === null ? "What the graph knows" : "Reasoning", chain(answer)),
    evidence && part(`Evidence${placeOf(evidence)}`, article(evidence, articleOf(evidence))),
    answer.skipped.map((file) => el("p", { class: "muted" }, `Skipped ${file}`)),
    askReader && readerSwitch(askReader),
  );
}

function headline({ answer, kind, score, reason }) {
  const notes =
    answer === null
      ? [capitalized(reason ?? "")]
      : [el("span", { class: "badge" }, ORIGINS[kind]), ` ${percent(score)} confident`];
  return el(
    "div",
    {},
    el("p", { class: answer === null ? "answer muted" : "answer" }, answer ?? "No answer"),
    el("p", { class: "muted" }, notes),
  );
}

function chain({ answer, evidence, facts }) {
  if (answer === null) return el("div", { class: "fact-list" }, facts.map(factCard));
  const link = (kind, label, content) => el("li", { class: kind }, el("small", {}, label), content);
  return el(
    "ol",
    { class: "chain" },
    evidence && link("from-text", "The text says", el("b", {}, evidence.text)),
    link("from-graph", "The graph knows", facts.map(factCard)),
    link("to-answer", "The answer is", el("b", {}, answer)),
  );
}

function placeOf({ source, page, metadata }) {
  const place = [source, metadata?.title, page && `page ${page}`].filter(Boolean).join(", ");
  return place && ` in ${place}`;
}

function article(evidence, text) {
  const { sentence } = evidence;
  const start = unitsBefore(sentence, evidence.start - evidence.sentence_start);
  const mark = el("mark", {}, evidence.text);
  const marked = [sentence.slice(0, start), mark, sentence.slice(start + evidence.text.length)];
  const from = text ? unitsBefore(text, evidence.sentence_start) : 0;
  const [before, after] = text ? [text.slice(0, from), text.slice(from + sentence.length)] : ["", ""];
  const quote = el(
    "blockquote",
    { class: "article", tabindex: 0 },
    before.length > SHOWN_AROUND ? `…${before.slice(-SHOWN_AROUND)}` : before,
    el("span", { class: "sentence" }, marked),
    after.length > SHOWN_AROUND ? `${after.slice(0, SHOWN_AROUND)}…` : after,
  );
  const onceShown = new ResizeObserver(() => {
    quote.scrollTop = mark.offsetTop - quote.clientHeight / 2;
    if (quote.clientHeight) onceShown.disconnect();
  });
  onceShown.observe(quote);
  return quote;
}

// The server counts code points, and a JavaScript string counts an emoji as two.
function unitsBefore(text, points) {
  let units = 0;
  for (let point = 0; point < points; point++) units += text.codePointAt(units) > 0xffff ? 2 : 1;
  return units;
}

function readerSwitch(askReader) {
  const output = el("p", { class: "reader-alone" });
  const input = el("input", { type: "checkbox", role: "switch", checked: showsReader, onchange: update });
  let reply;

  async function update() {
    showsReader = input.checked;
    output.hidden = !showsReader;
    if (!showsReader || reply) return;
    fill(output, "Reading…");
    try {
      const { answer, score } = await (reply = askReader());
      const said = answer === null ? ["it finds ", el("b", {}, "no answer")] : ["it says ", el("b", {}, answer)];
      fill(output, "Without the graph, ", said, answer === null ? "." : ` (${percent(score)} confident).`);
    } catch (error) {
      reply = null;
      fill(output, el("span", { class: "error" }, capitalized(error.message)));
    }
  }

  update();
  return el("div", { class: "footer" }, el("label", { class: "check" }, input, "Show what the reader alone says"), output);
}
