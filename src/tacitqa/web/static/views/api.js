// The API view: an example, and the endpoints as the server describes them.

import { el, fill, part } from "../dom.js";

export function start(section) {
  const result = section.querySelector(".result");
  return async () => {
    const { paths } = await (await fetch("openapi.json")).json();
    const endpoints = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { description }]) => [
        el("dt", {}, el("span", { class: "badge" }, method.toUpperCase()), " ", el("code", {}, path)),
        el("dd", {}, description.split("`").map((text, place) => (place % 2 ? el("code", {}, text) : text))),
      ]),
    );
    fill(
      result,
      el(
        "div",
        { class: "card stack" },
        part("Example", el("pre", { tabindex: 0 }, example())),
        part("Endpoints", el("dl", { class: "endpoints" }, endpoints)),
      ),
    );
  };
}

function example() {
  return [
    `curl ${new URL("api/ask", location.href)}`,
    sessionStorage.getItem("token") && '-H "Authorization: Bearer $TACITQA_TOKEN"',
    "-H 'Content-Type: application/json'",
    `-d '{"question": "What color is the peak?", "text": "The peak is covered with snow."}'`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}
