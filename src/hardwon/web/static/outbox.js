// The taps that Hardwon hasn't answered yet, and those that it refused. They are kept on the device, and sent in order.
//
// A tap is { key, order, says, address, body, refusal? }, and a refusal is { reasons, remedies }.
// Its key makes sending a tap twice safe, so any tab may send it. Each is stored under a name of its own, so that one
// tab never overwrites another's.

import { inTurn, keepTrying, request } from "./connection.js";

const { campaign, person } = document.body.dataset;
const PREFIX = `hardwon.outbox.${JSON.stringify([campaign, person])}.`;

// Fires "change", and "answer" with a detail of { tap, refusal } once Hardwon has answered a tap.
export const outbox = new EventTarget();

export function taps() {
  const ours = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  const found = ours.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean);
  return found.sort((one, other) => one.order - other.order);
}

export function add({ says, address, body }) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return enqueue({ key, says, address, body: String(body) });
}

export const tryAgain = ({ refusal, ...tap }) => enqueue(tap);

export function remove(tap) {
  localStorage.removeItem(PREFIX + tap.key);
  outbox.dispatchEvent(new Event("change"));
}

function enqueue(tap) {
  const order = Math.max(Date.now(), (taps().at(-1)?.order ?? 0) + 1); // the clock may have been put back
  store({ ...tap, order });
  sendAll();
  return tap;
}

function store(tap) {
  localStorage.setItem(PREFIX + tap.key, JSON.stringify(tap));
  outbox.dispatchEvent(new Event("change"));
}

const firstWaiting = () => taps().find((tap) => !tap.refusal);

const sendAll = inTurn(async () => {
  while (firstWaiting()) await keepTrying(sendFirst);
});

async function sendFirst(patience) {
  const tap = firstWaiting(); // another tab may have sent the one that failed here
  if (!tap) return;
  const body = new URLSearchParams(tap.body);
  body.set("key", tap.key);
  body.set("csrf", document.body.dataset.csrf); // the person may have signed in again since the tap
  const { status, page } = await request(tap.address, { method: "POST", body, headers: { "X-Quick": "yes" } }, patience);
  if (status === 401) location.reload();
  if (status === 401 || status === 503) throw new Error("Hardwon can't take it just now.");
  if (status === 403 && (await currentCsrf(patience)) !== body.get("csrf")) return; // it is sent again with that one
  const refusal = status === 204 ? null : refusalIn(page);
  if (!refusal) remove(tap);
  else if (localStorage.getItem(PREFIX + tap.key)) store({ ...tap, refusal });
  outbox.dispatchEvent(new CustomEvent("answer", { detail: { tap, refusal } }));
}

// Signing in again in another tab changes the cookie, and with it the proof that this page is one of ours.
async function currentCsrf(patience) {
  const settings = document.body.dataset;
  const fresh = (await request(settings.refresh, {}, patience)).page.body.dataset;
  if (fresh.person === person) settings.csrf = fresh.csrf;
  return settings.csrf;
}

function refusalIn(page) {
  const within = (selector) => [...page.querySelectorAll(`main [role=alert] ${selector}`)];
  return {
    reasons: within("p").map((reason) => reason.textContent),
    remedies: within("[data-remedy]").map((link) => ({ textContent: link.textContent, href: link.href })),
  };
}

export function resume() {
  outbox.dispatchEvent(new Event("change"));
  sendAll();
}

addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && resume());
