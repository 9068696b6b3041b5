const PAGE_SIZE = 10;

for (const browser of document.querySelectorAll(".browser")) {
  const items = [...browser.querySelectorAll("li")];
  const filters = [...browser.querySelectorAll("select")];
  const search = browser.querySelector("input");
  const more = browser.querySelector("button");
  let shown = PAGE_SIZE;

  const show = () => {
    const wanted = search.value.toLowerCase();
    let matches = 0;
    for (const item of items) {
      const fits =
        filters.every((filter) => !filter.value || item.dataset[filter.name] === filter.value) &&
        item.textContent.toLowerCase().includes(wanted);
      item.hidden = !fits || ++matches > shown;
    }
    browser.querySelector("output").textContent = `${matches} of ${items.length}`;
    more.hidden = matches <= shown;
  };

  browser.addEventListener("input", () => { shown = PAGE_SIZE; show(); });
  more.addEventListener("click", () => { shown += 5 * PAGE_SIZE; show(); });
  show();
}
