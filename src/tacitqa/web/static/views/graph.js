// The Graph view: a term's meanings, the facts of one of them, and the path to another term.

import { get } from "../client.js";
import { button, counted, el, fill, meter } from "../dom.js";
import { factCard, objectOf, relationName, sourceNames, termAddress } from "../facts.js";
import { offerExamples, onSubmit, runner } from "../forms.js";
import { neighborhood } from "./neighborhood.js";

const EXAMPLES = {
  snow: { term: "snow", end: "" },
  crane: { term: "crane", end: "" },
  lemon: { term: "lemon", end: "" },
  "snow to water": { term: "snow", end: "water" },
};
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
// A fact below this confidence is never an answer.
const SURE = 0.5;

export function start(section) {
  const form = section.querySelector("form");
  const result = section.querySelector(".result");
  const run = runner(form, result);
  const show = async (term, end) => {
    const followedLink = result.contains(document.activeElement);
    await run(async (signal) =>
      end.trim()
        ? pathCard(term, end, await get("path", { start: term, end }, signal))
        : entry(term, await get("lookup", { term }, signal)),
    );
    if (followedLink) result.querySelector("[aria-pressed]")?.focus();
  };

  offerExamples(form, EXAMPLES);
  onSubmit(form, () => {
    const address = termAddress(form.term.value, form.end.value);
    if (address !== location.hash) history.pushState(null, "", address);
    show(form.term.value, form.end.value);
  });
  return (query) => {
    if (!query.has("term")) return;
    form.term.value = query.get("term");
    form.end.value = query.get("end") ?? "";
    show(form.term.value, form.end.value);
  };
}

function pathCard(term, end, { facts }) {
  if (!facts.length) return el("p", { class: "empty" }, `No short path joins “${term}” and “${end}”.`);
  const links = facts.map((fact) => el("li", { class: "from-graph" }, factCard(fact)));
  return el("div", { class: "card" }, el("h2", {}, `From ${term} to ${end}`), el("ol", { class: "chain" }, links));
}

function entry(term, { facts, senses }) {
  if (!facts.length) return el("p", { class: "empty" }, `The graph has no facts about “${term}”.`);
  const meanings = senses.length ? senses : [{ id: null }];
  const detail = el("div", { class: "stack" });
  const choices = meanings.map((sense, place) => {
    const kind = [PARTS_OF_SPEECH[sense.pos], sense.id].filter(Boolean).join(" · ");
    return button([sense.gloss || sense.lemma || term, el("small", {}, kind)], () => choose(place));
  });

  function choose(place) {
    choices.forEach((choice, each) => choice.setAttribute("aria-pressed", each === place));
    // A fact whose source named no meaning is shown under the commonest one.
    const chosen = facts.filter((fact) => (fact.sense ?? meanings[0].id) === meanings[place].id);
    const sure = chosen.filter((fact) => fact.confidence >= SURE);
    const unsure = chosen.filter((fact) => fact.confidence < SURE);
    const summary = el("summary", {}, `${counted(unsure.length, "unsure fact")}, never used to answer`);
    fill(
      detail,
      neighborhood(chosen[0].subject, sure.length > 1 ? sure : chosen),
      el(
        "div",
        { class: "card stack" },
        sure.length > 0 && factTable(sure),
        unsure.length > 0 && el("details", { open: !sure.length }, summary, factTable(unsure)),
      ),
    );
  }

  choose(0);
  const list = el("div", { class: "card meanings" }, el("h2", {}, counted(meanings.length, "meaning")), el("div", {}, choices));
  return el("div", { class: "columns narrow-first" }, list, detail);
}

function factTable(facts) {
  const titles = ["Relation", "Value", "Confidence", "Source"].map((title) => el("th", { scope: "col" }, title));
  const groups = [...Map.groupBy(facts, (fact) => fact.relation)].map(([relation, group]) => {
    const name = el("th", { scope: "rowgroup", rowspan: group.length }, relationName(relation));
    return el("tbody", {}, group.map((fact, place) => el("tr", {}, place === 0 && name, factCells(fact))));
  });
  return el("table", { class: "facts" }, el("thead", {}, el("tr", {}, titles)), groups);
}

function factCells(fact) {
  const hasSupport = fact.support && fact.support !== fact.object;
  const sources = sourceNames(fact);
  const source = hasSupport ? el("details", {}, el("summary", {}, sources), el("q", {}, fact.support)) : sources;
  return [el("td", {}, objectOf(fact)), el("td", {}, meter(fact.confidence)), el("td", { class: "source" }, source)];
}
