// Marking the words in which two sentences differ.

import { el } from "./dom.js";

// Gives both sentences as lists of nodes: the first with <del> marks, the second with <ins>.
export function markChanges(original, variant) {
  // Every other piece is a word, and the pieces between are what separates them.
  const [old, fresh] = [original, variant].map((text) => text.split(/([\p{L}\p{N}]+)/u));
  const [keptOld, keptFresh] = shared(old, fresh, 1, old.length, 1, fresh.length);
  return [marked(old, keptOld, "del"), marked(fresh, keptFresh, "ins")];
}

// The places of the words that both have: the longest shared run, then likewise on each side.
function shared(old, fresh, oldStart, oldEnd, freshStart, freshEnd) {
  let best = { length: 0 };
  for (let from = oldStart; from < oldEnd; from += 2) {
    for (let to = freshStart; to < freshEnd; to += 2) {
      let length = 0;
      const inRange = () => from + length < oldEnd && to + length < freshEnd;
      while (inRange() && old[from + length] === fresh[to + length]) length += 2;
      if (length > best.length) best = { from, to, length };
    }
  }
  if (!best.length) return [[], []];
  const { from, to, length } = best;
  const before = shared(old, fresh, oldStart, from, freshStart, to);
  const after = shared(old, fresh, from + length, oldEnd, to + length, freshEnd);
  const run = (start) => Array.from({ length: length / 2 }, (_, word) => start + 2 * word);
  return [from, to].map((start, side) => [...before[side], ...run(start), ...after[side]]);
}

function marked(pieces, kept, tag) {
  const isChanged = (place) => place > 0 && place < pieces.length && !kept.includes(place);
  const nodes = [];
  pieces.forEach((piece, place) => {
    const isMarked = place % 2 ? isChanged(place) : isChanged(place - 1) && isChanged(place + 1);
    if (!isMarked) nodes.push(piece);
    else if (nodes.at(-1) instanceof Element) nodes.at(-1).append(piece);
    else nodes.push(el(tag, {}, piece));
  });
  return nodes;
}
