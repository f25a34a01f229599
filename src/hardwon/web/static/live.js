// Keeping the page in step with the table, and with what is typed into it.

import { parse, redraw } from "./redraw.js";

export const RETRY_MS = 2000;
const PATIENCE_MS = 15000;

const setOffline = (offline) => document.body.classList.toggle("offline", offline);

// On a poor connection a request may hang rather than fail.
export const patience = () => ({ signal: AbortSignal.timeout(PATIENCE_MS) });
export const post = (address, body, options) => fetch(address, { method: "POST", body, ...options });
const isUpload = (form) => form.enctype === "multipart/form-data";
export const filled = (form) => (isUpload(form) ? new FormData(form) : new URLSearchParams(new FormData(form)));

// One run at a time, and one more if it was asked for meanwhile, so that an old answer never overwrites a new one.
function inTurn(task) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await task().catch(() => setOffline(true));
    }
    running = false;
  };
}

export const refresh = inTurn(async () => {
  const address = document.body.dataset.refresh;
  const response = await fetch(address, patience());
  if (response.status === 401 || response.status === 403) return location.reload();
  const page = await parse(response);
  if (response.ok && address === document.body.dataset.refresh) redraw(page, "[data-live]");
  setOffline(!response.ok);
});

export const follow = inTurn(async () => {
  const form = document.querySelector("form[data-follows]");
  if (!form) return;
  const [address, body] = [form.getAttribute("action"), filled(form)];
  if (form.method === "post") body.set("_step", form.dataset.follows);
  const preview = form.querySelector("#preview");
  preview?.classList.add("reading");
  const answer = form.method === "post" ? post(address, body) : fetch(`${address}?${body}`);
  const page = await answer.then(parse).finally(() => preview?.classList.remove("reading"));
  // The answer is an error page when the request itself is turned down, as a file over the limit is.
  if (!redraw(page, "[data-followed]")) preview?.replaceChildren(...page.querySelectorAll("[role=alert]"));
});

let feed;
let retry;

// A hidden page lets go of the feed, because a browser has few connections to share among its tabs.
function listen() {
  feed?.close();
  clearTimeout(retry);
  const latest = document.getElementById("chat-lines")?.dataset.latest;
  if (!latest || document.hidden) return;
  feed = new EventSource(`${document.body.dataset.feed}?after=${latest}`);
  feed.onopen = () => setOffline(false);
  feed.onmessage = () => {
    refresh();
    if (!document.querySelector("input[type=file]")) follow();
  };
  feed.onerror = () => {
    feed.close();
    retry = setTimeout(() => refresh().then(listen), RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("offline", () => setOffline(true));
addEventListener("pageshow", listen);
addEventListener("pagehide", () => feed?.close());
