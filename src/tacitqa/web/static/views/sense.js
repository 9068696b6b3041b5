// The Sense view: a form for each task, made from the table below.

import { post } from "../client.js";
import { el, fill, meter, part, percent } from "../dom.js";
import { factCard } from "../facts.js";
import { offerExamples, onSubmit, runner } from "../forms.js";

const ELEPHANT = "He put an elephant into the fridge.";

// The field called `options` takes a list, one option a line.
const TASKS = {
  check: {
    label: "Check",
    purpose: "Does one statement make sense?",
    fields: { statement: "Statement" },
    examples: { "An elephant": { statement: ELEPHANT }, "Some milk": { statement: "He put the milk into the fridge." } },
    show: verdict,
  },
  compare: {
    label: "Compare",
    purpose: "Which of two statements is against common sense?",
    fields: { first: "First statement", second: "Second statement" },
    examples: { Breakfast: { first: "She spread butter on her toast.", second: "She spread glue on her toast." } },
    show: ({ statements, nonsense, probabilities }) => [
      headline(`The ${nonsense ? "second" : "first"} is against common sense`),
      ranking("Chance of being the senseless one", statements, probabilities),
    ],
  },
  explain: {
    label: "Explain",
    purpose: "Why is a statement against common sense? Leave the options empty to have reasons written.",
    fields: { statement: "Statement", options: "Options" },
    examples: {
      "Write reasons": { statement: ELEPHANT, options: "" },
      "Pick a reason": {
        statement: ELEPHANT,
        options: "Elephants are usually gray.\nAn elephant is much bigger than a fridge.\nA fridge keeps food cold.",
      },
    },
    show: (reply) => (reply.options ? choice(reply) : [verdict(reply), reasons(reply)]),
  },
  entail: {
    label: "Entail",
    purpose: "Does the hypothesis follow from the premise?",
    fields: { premise: "Premise", hypothesis: "Hypothesis" },
    examples: {
      "A pet": { premise: "Ida owns a dog.", hypothesis: "Ida owns an animal." },
      "A nap": { premise: "Omar is asleep on the couch.", hypothesis: "Omar is out running." },
    },
    show: ({ label, probabilities }) => [
      headline(...ENTAILMENTS[label]),
      ranking("Probabilities", Object.keys(probabilities), Object.values(probabilities)),
    ],
  },
  choose: {
    label: "Choose",
    purpose: "Which option best answers a question about a social situation?",
    fields: { context: "Situation", question: "Question", options: "Options" },
    examples: {
      "A spill": {
        context: "Omar spilled coffee on Ida's laptop.",
        question: "What will Omar want to do next?",
        options: "celebrate\napologize\ngo swimming",
      },
    },
    show: choice,
  },
};
const ENTAILMENTS = {
  entailment: ["It follows", "good"],
  neutral: ["It may or may not be so"],
  contradiction: ["It contradicts the premise", "bad"],
};

export function start(section) {
  const tasks = Object.entries(TASKS).map(([name, task]) => ({
    name,
    link: el("a", { href: `#sense?task=${name}` }, task.label),
    panel: panel(name, task),
  }));
  fill(section.querySelector(".tasks"), tasks.map(({ link }) => link));
  section.append(...tasks.map(({ panel }) => panel));
  return (query) => {
    const shown = tasks.find(({ name }) => name === query.get("task")) ?? tasks[0];
    for (const task of tasks) {
      task.panel.hidden = task !== shown;
      task.link.ariaCurrent = task === shown ? "page" : null;
    }
  };
}

function panel(name, task) {
  const form = el(
    "form",
    { class: "card" },
    el("p", { class: "muted" }, task.purpose),
    Object.entries(task.fields).map(([key, label]) => field(`${name}-${key}`, key, label)),
    el("button", { class: "primary" }, task.label),
    el("div", { class: "examples" }),
  );
  const empty = el("p", { class: "empty" }, "The judgement appears here. The very first one downloads a large model, which can take minutes.");
  const result = el("div", { class: "result", "aria-live": "polite" }, empty);
  const run = runner(form, result);
  offerExamples(form, task.examples);
  onSubmit(form, () =>
    run(async (signal) => {
      const given = Object.fromEntries(new FormData(form));
      if ("options" in given) given.options = given.options.split("\n").filter((line) => line.trim());
      const reply = await post(`sense/${name}`, given, signal);
      return el("div", { class: "card stack" }, task.show(reply), facts(reply));
    }),
  );
  return el("div", { class: "columns" }, form, result);
}

function field(id, name, label) {
  const isList = name === "options";
  return el(
    "div",
    { class: "field", "data-field": name },
    el("label", { for: id }, label, isList && el("small", {}, " one a line")),
    isList ? el("textarea", { id, name, rows: 3 }) : el("input", { id, name, autocomplete: "off" }),
  );
}

function headline(text, tone = "") {
  return el("p", { class: `answer ${tone}` }, text);
}

function verdict({ makes_sense, probability }) {
  const title = makes_sense ? headline("Makes sense", "good") : headline("Against common sense", "bad");
  const confidence = percent(makes_sense ? probability : 1 - probability);
  return el("div", {}, title, el("p", { class: "muted" }, `${confidence} confident`));
}

function reasons({ makes_sense, reasons }) {
  if (!reasons.length) {
    return el("p", { class: "muted" }, makes_sense ? "There is nothing to explain." : "No good reason was found.");
  }
  const items = reasons.map((reason, place) => el("li", { class: place === 0 && "chosen" }, reason));
  return part("Reasons, best first", el("ol", { class: "ranking" }, items));
}

function choice({ answer, options, probabilities }) {
  return [headline(answer), ranking("Probabilities", options, probabilities)];
}

function ranking(title, texts, probabilities) {
  const best = probabilities.indexOf(Math.max(...probabilities));
  const items = texts.map((text, place) =>
    el("li", { class: place === best && "chosen" }, el("span", {}, text), meter(probabilities[place])),
  );
  return part(title, el("ul", { class: "ranking" }, items));
}

function facts({ facts }) {
  return facts.length > 0 && part("Facts that bear on it", el("div", { class: "fact-list" }, facts.map(factCard)));
}
