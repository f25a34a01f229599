// Links and forms work without scripts. These make the pages live, and save page loads in the thick of a game.
//
//   [data-live]      a region, with an id, that is redrawn when anything is recorded
//   [data-quick]     a form that is sent without leaving the page
//   [data-follows]   a form whose [data-followed] regions the server redraws as it is filled in
//   [data-dialog]    a link whose page opens over this one
//   [data-swap]      a link that only changes this page's live regions
//   [data-slow]      a link or a form whose page may take seconds to work out

import { filled, follow, patience, post, refresh, RETRY_MS } from "./live.js";
import { inLocalTime, narrow, parse } from "./redraw.js";

const DOUBLE_TAP_MS = 450;
const dialog = document.querySelector("dialog");

// Forms

function say(button, note) {
  note.classList.add("refusal");
  (button.closest("li, .buttons") ?? button.form)?.append(note);
  note.scrollIntoView({ block: "nearest" });
}

// The key makes it safe to send the same again, for as long as it takes to get Hardwon's own answer.
async function deliver(button, address, body) {
  const waiting = Object.assign(document.createElement("p"), { className: "note warn", role: "status" });
  waiting.textContent = "Hardwon can't be reached. Keep this page open, and it will be recorded once.";
  while (true) {
    const response = await post(address, body, { headers: { "X-Quick": "yes" }, ...patience() }).catch(() => null);
    const refusal = response?.ok === false && (await parse(response)).querySelector("[role=alert]");
    if (response?.ok || refusal) {
      waiting.remove();
      return refusal;
    }
    if (!waiting.isConnected) say(button, waiting);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function sendQuickly(form, button) {
  if (button.hasAttribute("aria-busy")) return;
  for (const note of document.querySelectorAll(".refusal[role=alert]")) note.remove();
  const body = filled(form);
  if (button.name) body.set(button.name, button.value);
  button.setAttribute("aria-busy", "true");
  const refusal = await deliver(button, button.getAttribute("formaction") ?? form.getAttribute("action"), body);
  button.removeAttribute("aria-busy");
  if (refusal) return say(button, refusal);
  setTimeout(() => (form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-")), DOUBLE_TAP_MS);
  button.animate({ boxShadow: ["0 0 0 0 currentColor", "0 0 0 0.7rem transparent"] }, 600);
  navigator.vibrate?.(15);
  form.reset();
  dialog.close();
  refresh();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches("[data-slow]")) document.body.classList.add("working");
  if (form.matches("[data-quick]") || (dialog.contains(form) && button.matches("[data-confirms]"))) {
    event.preventDefault();
    sendQuickly(form, button);
  } else if (button?.value === "review") history.replaceState(String(filled(form)), "");
});

// No page is stored, so the Back button would bring a reviewed form back empty.
async function refill(form, typed) {
  const body = new URLSearchParams(`${typed}&_step=edit`);
  const fresh = (await post(form.getAttribute("action"), body).then(parse)).getElementById("paper");
  if (fresh) form.replaceWith(fresh);
}

function isTouched(form) {
  const entries = (source) => JSON.stringify([...new FormData(source)].map(([name, value]) => [name, value.name ?? value]));
  const served = form.cloneNode(true);
  served.reset();
  return entries(form) !== entries(served);
}

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-follows]")) follow();
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  if (target.matches("[name=trait]:has(.else:checked)")) document.getElementById("new-trait-facts")?.setAttribute("open", "");
});

document.addEventListener("input", ({ target }) => target.id === "finder" && narrow());

// Links and buttons

async function openDialog(link) {
  const page = await fetch(link.href).then(parse).catch(() => null);
  if (!page?.querySelector("main")) return location.assign(link.href);
  dialog.lastElementChild.replaceChildren(...page.querySelector("main").childNodes);
  dialog.ariaLabel = page.title;
  if (!dialog.open) dialog.showModal();
}

function swap(link) {
  // Until the answer comes, a quick second tap would roll for the character before.
  document.querySelector(".pad").inert = true;
  history.replaceState(null, "", link.href);
  document.body.dataset.refresh = link.href;
  refresh();
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copies);
  source.select();
  // A phone on the local network has no HTTPS, and so no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
  else document.execCommand("copy");
  button.lastChild.textContent = "Copied";
}

function addRow(button) {
  const template = button.previousElementSibling;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(template.dataset.number, Date.now()));
  template.previousElementSibling.querySelector("input:not([type=hidden]), select").focus();
}

function tickAll(button) {
  const boxes = [...button.parentElement.querySelectorAll("input")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
  follow();
}

function toggleChat() {
  const chat = document.querySelector(".chat");
  chat.lastElementChild.ariaExpanded = chat.classList.toggle("open");
  if (chat.matches(".open")) chat.querySelector("ol").scrollTop = 0;
}

const CLICKS = {
  "[data-dialog]": openDialog,
  "[data-swap]": swap,
  "[data-copies]": copy,
  "[data-adds-row]": addRow,
  "[data-removes-row]": (button) => button.parentElement.remove(),
  "[data-ticks-all]": tickAll,
  ".chat > button, .chat:not(.open) li:first-child > .grow": toggleChat,
  "dialog [data-closes]": () => dialog.close(),
};

document.addEventListener("click", (event) => {
  if (event.target === dialog) return event.detail > 1 || dialog.close();
  // The first tap of two may have moved another button under the finger.
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  document.body.classList.toggle("working", event.target.closest("a[data-slow]") !== null);
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (element) {
      event.preventDefault();
      return handle(element);
    }
  }
});

dialog.addEventListener("close", () => dialog.open || dialog.lastElementChild.replaceChildren());
addEventListener("pagehide", () => document.body.classList.remove("working"));
inLocalTime(document);
// On a poor connection, the page is in use before this script comes.
narrow();
if (history.state && document.getElementById("paper")) refill(document.getElementById("paper"), history.state);
else if ([...document.querySelectorAll("form[data-follows]")].some(isTouched)) follow();
// The browser forgets that a form led here, so Back and Reload don't offer to send it again.
if (document.body.matches(".at-table")) history.replaceState(history.state, "");
