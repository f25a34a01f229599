// What the outbox holds, on screen: "2 waiting" in the top bar, and each refusal until it is dismissed.

import { outbox, remove, taps, tryAgain } from "./outbox.js";

const UNNOTICED_MS = 600; // a tap that is answered sooner never shows as waiting

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const count = element("summary", { className: "pill brass" });
const list = element("ol");
const promise = element("small", {}, "They are kept on this device, and sent in order when Hardwon can be reached.");
const waiting = element("details", { id: "outbox", hidden: true }, count, element("div", {}, list, promise));
const notices = element("div", { id: "notices" });
count.setAttribute("aria-live", "polite");
document.querySelector("header.top").append(waiting);
document.body.append(notices);

export function refusalNote(title, { reasons, remedies }, ...buttons) {
  const lines = reasons.map((reason) => element("p", {}, reason));
  const links = remedies.map((remedy) => element("a", { ...remedy, className: "button small" }));
  const choices = element("div", { className: "cluster" }, ...links, ...buttons);
  const note = element("div", { className: "note bad refusal" }, element("b", {}, title), ...lines, choices);
  note.setAttribute("role", "alert");
  return note;
}

function refusedTap(tap) {
  const button = (words, onclick) => element("button", { type: "button", className: "small", onclick }, words);
  const buttons = [button("Dismiss", () => remove(tap)), button("Try again", () => tryAgain(tap))];
  const note = refusalNote(`Not recorded: ${tap.says}`, tap.refusal, ...buttons);
  note.dataset.key = tap.key;
  return note;
}

function showRefused(refused) {
  const shown = new Map([...notices.querySelectorAll("[data-key]")].map((note) => [note.dataset.key, note]));
  for (const tap of refused) if (!shown.delete(tap.key)) notices.append(refusedTap(tap));
  for (const note of shown.values()) note.remove();
}

let reveal;

function showWaiting(unanswered) {
  count.textContent = `${unanswered.length} waiting`;
  list.replaceChildren(...unanswered.map((tap) => element("li", {}, tap.says)));
  if (unanswered.length > 0) {
    reveal ??= setTimeout(() => (waiting.hidden = false), UNNOTICED_MS);
    return;
  }
  clearTimeout(reveal);
  reveal = undefined;
  Object.assign(waiting, { hidden: true, open: false });
}

outbox.addEventListener("change", () => {
  const all = taps();
  showWaiting(all.filter((tap) => !tap.refusal));
  showRefused(all.filter((tap) => tap.refusal));
});
