// Links and forms work without scripts. These make the pages live, and save page loads in the thick of a game.
//
//   [data-live]      a region, with an id, that is redrawn when anything is recorded
//   [data-quick]     a form whose buttons record through the outbox, without leaving the page
//   [data-says]      on such a button, what to call its tap while it waits
//   [data-follows]   a form whose [data-followed] regions the server redraws as it is filled in
//   [data-dialog]    a link whose page opens over this one
//   [data-swap]      a link that only changes this page's live regions
//   [data-slow]      a link or a form whose page may take seconds to work out

import { isOffline, request, showUnreachable, whenReachable } from "./connection.js";
import { filled, follow, followEarlyInput, holdChosenFile } from "./following.js";
import { refreshAll } from "./live.js";
import { resume } from "./outbox.js";
import "./outbox-view.js";
import { inLocalTime, narrow } from "./redraw.js";
import "./stream.js";
import { confirm, tap } from "./taps.js";

const dialog = document.querySelector("dialog");

// Forms

// iOS 15 has no requestSubmit.
function submit(form, button) {
  if (button) return button.click();
  const pressed = form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  pressed.click();
  pressed.remove();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  // If the device's storage is full, the outbox throws, and the browser sends the form as it would without scripts.
  if (form.matches("[data-quick]")) tap(form, button);
  else if (dialog.contains(form) && button?.matches("[data-confirms]")) confirm(form, button);
  else if (isOffline() && form.method !== "dialog") whenReachable(() => submit(form, button?.isConnected && button));
  else {
    if (form.matches("[data-slow]")) document.body.classList.add("working");
    if (button?.value === "review") history.replaceState(String(filled(form)), "");
    return;
  }
  event.preventDefault();
});

// No page is stored, so the Back button would bring a reviewed form back empty.
async function refill(form, typed) {
  const body = new URLSearchParams(`${typed}&_step=edit`);
  const { page } = await request(form.getAttribute("action"), { method: "POST", body });
  form.replaceWith(page.getElementById("paper") ?? form);
}

document.addEventListener("change", async ({ target }) => {
  if (target.matches("[data-submits]")) submit(target.form);
  if (target.matches("[name=trait]:has(.else:checked)")) document.getElementById("new-trait-facts")?.setAttribute("open", "");
  if (!target.form?.matches("[data-follows]")) return;
  if (target.type === "file") await holdChosenFile(target);
  follow([target.form]);
});

document.addEventListener("input", ({ target }) => target.id === "finder" && narrow());

// Links and buttons

async function openDialog(link) {
  link.setAttribute("aria-busy", "true");
  const answer = await request(link.href).catch(() => null);
  link.removeAttribute("aria-busy");
  if (!answer) return showUnreachable();
  dialog.lastElementChild.replaceChildren(...answer.page.querySelector("main").childNodes);
  dialog.setAttribute("aria-label", answer.page.title);
  if (!dialog.open) dialog.showModal();
}

function swap(link) {
  // Until the answer comes, a quick second tap would roll for the character before.
  document.querySelector(".pad")?.setAttribute("inert", "");
  link.setAttribute("aria-busy", "true");
  history.replaceState(null, "", link.href);
  document.body.dataset.refresh = link.href;
  refreshAll();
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

function removeRow(button) {
  button.parentElement.remove();
  follow();
}

function tickAll(button) {
  const boxes = [...button.parentElement.querySelectorAll("input")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
  follow();
}

function toggleChat() {
  const chat = document.querySelector(".chat");
  chat.lastElementChild.setAttribute("aria-expanded", chat.classList.toggle("open"));
  if (chat.matches(".open")) chat.querySelector("ol").scrollTop = 0;
}

const CLICKS = {
  "[data-dialog]": openDialog,
  "[data-swap]": swap,
  "[data-copies]": copy,
  "[data-adds-row]": addRow,
  "[data-removes-row]": removeRow,
  "[data-ticks-all]": tickAll,
  ".chat > button, .chat:not(.open) li:first-child > .grow": toggleChat,
  "dialog [data-closes]": () => dialog.close(),
};

document.addEventListener("click", (event) => {
  if (event.target === dialog) return event.detail > 1 || dialog.close();
  // The first tap of two may have moved another button under the finger.
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (element) {
      event.preventDefault();
      return handle(element);
    }
  }
  const link = event.target.closest("a[href]:not([href^='#'])");
  document.body.classList.toggle("working", Boolean(link?.matches("[data-slow]")) && !isOffline());
  if (link?.origin === location.origin && isOffline()) {
    event.preventDefault();
    whenReachable(() => location.assign(link.href));
  }
});

dialog.addEventListener("close", () => dialog.open || dialog.lastElementChild.replaceChildren());
addEventListener("pagehide", () => document.body.classList.remove("working"));
addEventListener("pageshow", resume);
inLocalTime(document);
narrow();
if (history.state && document.getElementById("paper")) refill(document.getElementById("paper"), history.state);
else followEarlyInput();
// The browser forgets that a form led here, so Back and Reload don't offer to send it again.
if (document.body.matches(".at-table")) history.replaceState(history.state, "");
