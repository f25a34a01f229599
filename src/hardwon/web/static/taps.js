// A button that records without leaving the page: its form goes into the outbox.

import { isOffline } from "./connection.js";
import { filled, follow } from "./following.js";
import { refresh } from "./live.js";
import { add, outbox, remove } from "./outbox.js";
import { refusalNote } from "./outbox-view.js";

const DOUBLE_TAP_MS = 400;
const dialog = document.querySelector("dialog");

const onAnswer = new Map(); // by a tap's key, for the taps made since this page loaded

const wordsOf = (element) => element.textContent.trim().replace(/\s+/g, " ");

function send(form, button, says, answered) {
  const body = filled(form);
  if (button.name) body.set(button.name, button.value);
  const tap = add({ says, body, address: button.getAttribute("formaction") ?? form.getAttribute("action") });
  button.setAttribute("aria-disabled", "true");
  onAnswer.set(tap.key, answered);
}

export function tap(form, button) {
  if (button.hasAttribute("aria-disabled")) return;
  const typed = [...form.querySelectorAll("input:not([type]), input[type=text]")].map((box) => [box, box.value]);
  send(form, button, button.dataset.says ?? button.getAttribute("aria-label") ?? wordsOf(button), ({ refusal }) => {
    if (refusal) for (const [box, text] of typed) box.value ||= text;
    else button.animate({ boxShadow: ["0 0 0 0 currentColor", "0 0 0 0.7rem transparent"] }, 600);
  });
  form.reset(); // a switch such as Practice is for this tap alone, however long it waits
  navigator.vibrate?.(15);
  setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_TAP_MS);
}

// A review in the dialog stays open for its answer, so that a refusal is read beside what has changed.
export function confirm(form, button) {
  if (button.hasAttribute("aria-disabled")) return;
  const review = dialog.querySelector(":scope > div > :not(.note)");
  const says = button.dataset.says ?? wordsOf(dialog.querySelector("h1") ?? button);
  send(form, button, says, ({ tap, refusal }) => {
    if (!review.isConnected) return;
    if (!refusal) return dialog.close();
    remove(tap);
    button.removeAttribute("aria-disabled");
    dialog.querySelector(".refusal")?.remove();
    review.before(refusalNote("Nothing was recorded", refusal));
    dialog.scrollTop = 0;
    follow();
  });
  // Offline there is no answer to stay for, and the top bar shows that it waits.
  const watch = setInterval(() => {
    if (!review.isConnected || !button.hasAttribute("aria-disabled")) clearInterval(watch);
    else if (isOffline()) dialog.close();
  }, DOUBLE_TAP_MS);
}

outbox.addEventListener("answer", ({ detail }) => {
  onAnswer.get(detail.tap.key)?.(detail);
  onAnswer.delete(detail.tap.key);
  refresh();
});
