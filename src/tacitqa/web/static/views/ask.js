// The Ask view: the article, its files and the question.

import { post, server } from "../client.js";
import { counted, fill } from "../dom.js";
import { clearErrors, fileItem, offerExamples, onFiles, onSubmit, runner, showError } from "../forms.js";
import { answerCard } from "./answer.js";

const EXAMPLES = {
  "Mount Fuji": {
    text:
      "Mount Fuji is the highest mountain in Japan. For about five months of the year, the top " +
      "of Mount Fuji is covered with snow. Climbers come in July and August.",
    question: "What color does the top of Mount Fuji have?",
  },
  "Other words": {
    text: "Ida bought the couch at a flea market in Lyon, and Omar carried it home.",
    question: "Who purchased the sofa?",
  },
  "A comparison": {
    text: "The movers took the piano and the violin upstairs.",
    question: "Which is heavier, the piano or the violin?",
  },
  "The text wins": {
    text: "Algae had turned the snow pink across the whole glacier.",
    question: "What color is the snow?",
  },
  "No guessing": {
    text: "Ida parked her car outside the library.",
    question: "What color is the car?",
  },
};

export function start(section) {
  const form = section.querySelector("form");
  const run = runner(form, section.querySelector(".result"));
  const shelf = new Shelf(form);
  const others = server.articles.length ? server.articles.join(", ") : server.graph && "the graph alone";
  form.text.placeholder = `Paste text here${others ? `, or leave this empty to ask ${others}` : ""}.`;

  offerExamples(form, EXAMPLES, () => shelf.clear());
  onSubmit(form, () =>
    run(async (signal) => {
      const text = form.text.value.trim() ? form.text.value : null;
      const asked = { question: form.question.value, text, documents: await shelf.documents() };
      const answer = await post("ask", asked, signal);
      const hasArticle = text || asked.documents.length || server.articles.length;
      const askReader = () => post("ask", { ...asked, use_graph: false });
      const articleOf = ({ id }) => (id === null ? text : asked.documents[id]?.text);
      return answerCard(answer, articleOf, hasArticle && server.graph ? askReader : null);
    }),
  );
}

// The files that have been added. The server keeps none, so their text is held here.
class Shelf {
  #files = new Map();

  constructor(form) {
    this.form = form;
    onFiles(form, (files) => {
      clearErrors(form);
      // One at a time, so that a large drop doesn't overflow the server's queue.
      for (const file of files) {
        this.#files.set(file.name, { note: "reading…", documents: [] });
        this.reading = Promise.resolve(this.reading).then(() => this.#read(file));
      }
      this.#show();
    });
  }

  // A document's id is its place in this list, which tells whose text some evidence is in.
  async documents() {
    await this.reading;
    const all = [...this.#files.values()].flatMap((file) => file.documents);
    return all.map((document, place) => ({ ...document, id: String(place) }));
  }

  clear() {
    this.#files.clear();
    this.#show();
  }

  async #read(file) {
    const upload = new FormData();
    upload.set("file", file);
    try {
      const { documents, warnings } = await post("documents", upload);
      const size = counted(documents.reduce((sum, { text }) => sum + text.length, 0), "character");
      if (this.#files.has(file.name)) {
        this.#files.set(file.name, { documents, note: [size, ...warnings].join("; ") });
      }
    } catch ({ message }) {
      this.#files.delete(file.name);
      showError(this.form, { message, field: "documents" });
    }
    this.#show();
  }

  #show() {
    const remove = (name) => {
      this.#files.delete(name);
      this.#show();
      this.form.documents.focus();
    };
    const items = [...this.#files].map(([name, { note }]) => fileItem(name, note, () => remove(name)));
    fill(this.form.querySelector(".files"), items);
  }
}
