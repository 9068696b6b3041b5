// How a fact is shown, in every view.

import { el, meter } from "./dom.js";

const RELATION_NAMES = { synonym_is: "synonym", definition_is: "definition" };
const SOURCE_NAMES = new Map([
  ["starter", "starter facts (model-written)"],
  ["wordnet", "WordNet"],
  ["conceptnet", "ConceptNet"],
  ["wikipedia", "Wikipedia"],
  ["atomic", "ATOMIC"],
  ["user", "your own facts"],
]);

export const relationName = (relation) =>
  Object.hasOwn(RELATION_NAMES, relation) ? RELATION_NAMES[relation] : relation.replaceAll("_", " ");

export const sourceNames = (fact) => fact.sources.map((name) => SOURCE_NAMES.get(name) ?? name).join(", ");

export const termAddress = (term, end) => `#graph?${new URLSearchParams(end ? { term, end } : { term })}`;

// A definition, an amount ("5 kg") or "varies" is no term to look up.
export const leadsOn = (fact) =>
  fact.relation !== "definition_is" && fact.object !== "varies" && !/^\d/.test(fact.object);

export const objectOf = (fact) => (leadsOn(fact) ? termLink(fact.object) : el("span", {}, fact.object));

const termLink = (term) => el("a", { href: termAddress(term) }, term);

export function factCard(fact) {
  const relation = el("span", { class: "relation" }, relationName(fact.relation));
  return el(
    "div",
    { class: "fact" },
    el("p", { class: "triple" }, termLink(fact.subject), " ", relation, " ", objectOf(fact)),
    el("p", { class: "source" }, meter(fact.confidence), " ", el("span", {}, sourceNames(fact))),
  );
}
