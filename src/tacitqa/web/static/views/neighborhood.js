// A term with its neighbors around it. They are ordinary links, laid over the lines that join them.

import { el, svg } from "../dom.js";
import { leadsOn, relationName, termAddress } from "../facts.js";

const MOST_NEIGHBORS = 12;
const ROW_REM = 3.6;

export function neighborhood(term, facts) {
  const neighbors = varied(facts.filter(leadsOn)).slice(0, MOST_NEIGHBORS);
  if (!neighbors.length) return null;
  const rows = Math.ceil(neighbors.length / 2);
  const placed = neighbors.map((fact, place) => {
    const side = place % 2 ? "left" : "right";
    const y = (100 * (Math.floor(place / 2) + 0.5)) / rows;
    // Rows near the middle reach further out, which rounds the picture.
    const reach = 10 + 11 * Math.sin((Math.PI * y) / 100);
    return { fact, side, y, reach, x: side === "left" ? 50 - reach : 50 + reach };
  });
  const lines = placed.map(({ x, y }) => svg("path", { d: `M50 50 Q50 ${y} ${x} ${y}` }));
  const picture = el(
    "div",
    { class: "neighborhood", role: "group", "aria-label": `Neighbors of ${term}` },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, lines),
    el("b", {}, term),
    placed.map(neighbor),
  );
  picture.style.height = `${Math.max(rows, 2) * ROW_REM}rem`;
  return el("div", { class: "card" }, picture);
}

function neighbor({ fact, side, y, reach }) {
  const link = el(
    "a",
    { href: termAddress(fact.object), title: fact.object },
    el("small", {}, relationName(fact.relation)),
    " ",
    fact.object,
  );
  link.style.top = `${y}%`;
  link.style[side === "left" ? "right" : "left"] = `${50 + reach}%`;
  link.style.maxWidth = `${50 - reach}%`;
  return link;
}

// The best fact of every relation comes before the second of any, and no neighbor comes twice.
function varied(facts) {
  const byRelation = [...Map.groupBy(facts, (fact) => fact.relation).values()];
  const ranked = byRelation.flatMap((group) => group.map((fact, rank) => ({ fact, rank })));
  const ordered = ranked.sort((one, other) => one.rank - other.rank).map(({ fact }) => fact);
  return [...Map.groupBy(ordered, (fact) => fact.object).values()].map(([first]) => first);
}
