// Listening for the campaign's updates at the body's data-updates. The pocket edition has no such stream.

import { RETRY_MS, setOffline } from "./connection.js";
import { drawnEntry, refresh, take } from "./live.js";

const OPENING_MS = 3000; // a stream opens with an event at once, unless a proxy holds it back
const SILENCE_MS = 35000; // an open stream says something every 15 seconds, and a long poll ends within 20
const NEXT_POLL_MS = 200;
const HELD_BACK = "hardwon.streams-are-held-back";

const settings = document.body.dataset;
const heard = { after: drawnEntry(), asked: settings.asked };
const hasCards = document.getElementById("seats") !== null && !("gm" in settings);

let stream;
let timer;

function later(milliseconds, task) {
  clearTimeout(timer);
  timer = setTimeout(task, milliseconds);
}

function stopListening() {
  stream?.close();
  stream = undefined;
  clearTimeout(timer);
}

// A hidden page lets go of its stream, because a browser has few connections to share among its tabs.
function listen() {
  stopListening();
  if (document.hidden) return;
  const once = sessionStorage.getItem(HELD_BACK) !== null;
  const query = new URLSearchParams({ ...heard, once, cards: hasCards });
  const own = (stream = new EventSource(`${settings.updates}?${query}`));
  let hasOpened = false;
  own.onmessage = ({ data }) => {
    hasOpened = true;
    setOffline(false);
    later(SILENCE_MS, listen);
    for (const update of JSON.parse(data)) {
      Object.assign(heard, { after: update.entry, asked: update.asked ?? heard.asked });
      take(update);
    }
  };
  own.onerror = () => {
    own.close();
    if (hasOpened) return later(once ? NEXT_POLL_MS : RETRY_MS, listen);
    // A stream doesn't tell why it failed. Asking for the page does.
    later(RETRY_MS, () => refresh().then(() => stream === own && listen()));
  };
  if (once) return later(SILENCE_MS, listen);
  later(OPENING_MS, async () => {
    const began = Date.now();
    await refresh();
    if (hasOpened || stream !== own) return;
    if (Date.now() - began < OPENING_MS) sessionStorage.setItem(HELD_BACK, "yes"); // pages get through, but no stream
    listen();
  });
}

// Without a stream, only another tab can have recorded something.
function catchUp() {
  if (!document.hidden) take({ always: true });
}

if (settings.updates) {
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  addEventListener("pagehide", stopListening);
  listen();
} else if (settings.refresh) {
  document.addEventListener("visibilitychange", catchUp);
}
