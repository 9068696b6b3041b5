// Building elements. A string only ever becomes a text node, so nobody's text can act as markup.

export function el(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Children may be nested lists, and false, null or "" where there is nothing to show.
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

export const part = (title, content) => el("div", {}, el("h2", {}, title), content);

// An estimate is never rounded to a certainty.
export function percent(share) {
  const rounded = Math.round(share * 100);
  if (rounded === 100) return ">99%";
  return rounded === 0 ? "<1%" : `${rounded}%`;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function meter(share) {
  const bar = el("span", {});
  bar.style.width = `${share * 100}%`;
  return el("span", { class: "meter" }, el("span", { class: "track" }, bar), percent(share));
}
