// Shows the view that the address names: #graph?term=snow is the Graph view, given that term.

import { get, server } from "./client.js";
import { capitalized } from "./dom.js";
import { describeStep, pause } from "./forms.js";
import * as api from "./views/api.js";
import * as ask from "./views/ask.js";
import * as generate from "./views/generate.js";
import * as graph from "./views/graph.js";
import * as sense from "./views/sense.js";

// A view's `start(section)` wires it up, and may give a function to call each time it is shown.
const VIEWS = Object.entries({ ask, graph, generate, sense, api });
const notice = document.querySelector("#notice");

function route(views) {
  const [named, query] = location.hash.slice(1).split("?");
  const shown = views.find((view) => view.name === named) ?? views[0];
  for (const view of views) {
    view.section.hidden = view !== shown;
    view.link.ariaCurrent = view === shown ? "page" : null;
  }
  document.title = `${shown.link.textContent} · tacitqa`;
  shown.onShow?.(new URLSearchParams(query));
}

async function announceLoading() {
  while (!(await get("health")).ready) {
    const step = (await get("status")).steps.at(-1);
    notice.textContent = `${step ? describeStep(step) : "Loading the reader…"} Questions wait until it is ready.`;
    await pause(700);
  }
  notice.textContent = "";
}

try {
  Object.assign(server, await get("status"));
  const views = VIEWS.map(([name, view]) => {
    const section = document.querySelector(`#${name}-view`);
    const link = document.querySelector(`.top nav [href="#${name}"]`);
    return { name, section, link, onShow: view.start(section) };
  });
  addEventListener("hashchange", () => route(views));
  route(views);
  await announceLoading();
} catch (error) {
  notice.textContent = capitalized(error.message);
}
