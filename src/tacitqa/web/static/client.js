// Talking to the server.

export class Failure extends Error {
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

// What GET api/status said when the page opened.
export const server = { articles: [], graph: "", request_bytes: Infinity };

export const get = async (path, query = {}, signal) =>
  (await send(`${path}?${new URLSearchParams(query)}`, { signal })).json();

export const post = async (path, body, signal) => (await postForReply(path, body, signal)).json();

export function postForReply(path, content, signal) {
  const isForm = content instanceof FormData;
  const body = isForm ? content : new Blob([JSON.stringify(content)], { type: "application/json" });
  const file = isForm ? content.get("file") : null;
  // A browser may not read the server's refusal while it is still sending.
  if ((file ?? body).size > server.request_bytes) {
    const limit = `${server.request_bytes >> 20} MB`;
    throw new Failure(`${file?.name ?? "this"} is larger than the limit of ${limit}`, file && "file");
  }
  return send(path, { method: "POST", body, signal });
}

async function send(path, options) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`api/${path}`, { ...options, headers }).catch((error) => {
    throw options.signal?.aborted ? error : new Failure("the server doesn’t answer; is it still running?");
  });
  if (reply.ok) return reply;
  if (reply.status === 401) {
    await askForToken(Boolean(token));
    return send(path, options);
  }
  const failure = await reply.json().catch(() => ({ error: `the server replied ${reply.status}` }));
  throw new Failure(failure.error, failure.field);
}

function askForToken(wasWrong) {
  const dialog = document.querySelector("dialog");
  const form = dialog.querySelector("form");
  form.querySelector(".error").textContent = wasWrong ? "That isn’t this server’s token." : "";
  if (!dialog.open) {
    form.reset();
    dialog.showModal();
  }
  return new Promise((resolve) => {
    const keep = () => resolve(sessionStorage.setItem("token", form.checkValidity() ? form.token.value.trim() : ""));
    dialog.addEventListener("close", keep, { once: true });
  });
}
