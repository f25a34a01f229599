// Requests to Hardwon over a connection that may fail or hang.

import { parse } from "./redraw.js";

export const RETRY_MS = 2000;
const NOTE_MS = 6000;
const FIRST_PATIENCE_MS = 5000;
const MOST_PATIENCE_MS = 20000;

export const isOffline = () => document.body.classList.contains("offline");

export function setOffline(offline) {
  document.body.classList.toggle("offline", offline);
  if (!offline) document.getElementById("unreachable")?.remove();
}

// The status and the page of Hardwon's own answer. Throws if there is none in time, or it is a proxy's error page.
export async function request(address, options = {}, patience = MOST_PATIENCE_MS) {
  const limit = new AbortController(); // iOS 15 has no AbortSignal.timeout
  const timer = patience < Infinity ? setTimeout(() => limit.abort(), patience) : undefined;
  try {
    const response = await fetch(address, { ...options, signal: limit.signal });
    const page = parse(await response.text());
    if (response.status !== 204 && !page.querySelector("main#main")) throw new Error("Something else answered.");
    setOffline(false);
    return { status: response.status, page };
  } catch (error) {
    setOffline(true);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

// Runs `attempt(patience)` until it doesn't throw. Patience starts short, to get past a dead connection soon,
// and grows, to let a slow one finish.
export async function keepTrying(attempt) {
  let patience = FIRST_PATIENCE_MS;
  while (true) {
    try {
      return await attempt(patience);
    } catch (error) {
      if (error.name === "AbortError") patience = Math.min(2 * patience, MOST_PATIENCE_MS);
      else await pause();
    }
  }
}

function pause() {
  return new Promise((resolve) => {
    const resume = () => {
      clearTimeout(timer);
      removeEventListener("online", resume);
      resolve();
    };
    const timer = setTimeout(resume, RETRY_MS);
    addEventListener("online", resume);
  });
}

export function showUnreachable() {
  const note = Object.assign(document.createElement("p"), { id: "unreachable", className: "note warn" });
  note.setAttribute("role", "status");
  note.textContent = "Hardwon can't be reached, so this page stays open. Try again when it has reconnected.";
  document.getElementById("unreachable")?.remove();
  (document.querySelector("dialog[open] > div") ?? document.getElementById("notices")).prepend(note);
  setTimeout(() => note.remove(), NOTE_MS);
}

// Leaving the page while offline would put the browser's error page in its place, and lose what was typed.
export function whenReachable(leave) {
  showUnreachable();
  request(document.body.dataset.refresh ?? location.href, {}, FIRST_PATIENCE_MS).then(leave, () => {});
}

// One run at a time, and one more if it was asked for meanwhile, so that an old answer never overwrites a new one.
export function inTurn(task) {
  let running = null;
  let again = false;
  async function run() {
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= run());
  };
}

addEventListener("offline", () => setOffline(true));
