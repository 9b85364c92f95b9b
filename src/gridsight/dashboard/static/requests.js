import { byId } from "./dom.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams({ ...query, token })}`;

async function answerTo(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("Gridsight does not answer. Is it still running?");
  });
  if (response.ok) return response.json();
  const isOurs = response.headers.get("content-type") === "application/json";
  const { error, ...details } = isOurs ? await response.json() : { error: await response.text() };
  throw Object.assign(new Error(error), details);
}

export const get = (path, query) => answerTo(address(path, query));
export const upload = (path, body, query) => answerTo(address(path, query), { method: "POST", body });
export const post = (path, data = {}) => upload(path, JSON.stringify(data));

/** Makes a button's form call `handler`, but not again on a double click or while the first call is on its way. */
export function onSubmit(button, handler) {
  let pending = false;
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  button.form.onsubmit = async (event) => {
    event.preventDefault();
    if (pending) return;
    pending = true;
    await reporting(handler)();
    pending = false;
  };
}

/** Wraps a handler so that its failure is shown, and an earlier one cleared. */
export function reporting(handler) {
  return async (...given) => {
    byId("trouble").hidden = true;
    try {
      await handler(...given);
    } catch (error) {
      Object.assign(byId("trouble"), { hidden: false, textContent: error.message });
    }
  };
}
