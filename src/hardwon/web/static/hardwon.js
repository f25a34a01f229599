// Every page works without this file. It makes them live, and saves page loads where a game is in full swing.
//
//   [data-live]      a region, with an id, that is redrawn when anything is recorded
//   [data-quick]     a form that is sent without leaving the page
//   [data-follows]   a form that the server redraws as it is filled in
//   [data-dialog]    a link whose page opens over this one
//   [data-swap]      a link that only changes this page's live regions

const DOUBLE_TAP_MS = 450;
const RETRY_MS = 3000;
const dialog = document.querySelector("dialog");
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function inLocalTime(page) {
  for (const time of page.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
  return page;
}

const parse = async (response) => inLocalTime(new DOMParser().parseFromString(await response.text(), "text/html"));
const post = (address, body, headers) => fetch(address, { method: "POST", body, headers });
const filled = (form) => new URLSearchParams(new FormData(form));
const setOffline = (offline) => document.body.classList.toggle("offline", offline);

// Redrawing

// What someone has typed, ticked or unfolded is theirs, and so is a form's key until it has been used.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("textarea, [name=key], [aria-busy]")) return;
  if (!old.matches("details, input:not([type=hidden])")) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const chosen = old.matches("select") ? old.value : null;
  morphChildren(old, fresh);
  if (chosen !== null) old.value = chosen;
}

const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id")} ${node.getAttribute?.("name")}`;

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    if (node.classList?.contains("refusal")) continue;
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    while (place?.classList?.contains("refusal")) place = place.nextSibling;
    if (kept) morph(kept, node);
    if (kept && kept === place) place = place.nextSibling;
    // Text gives way, because moving an element would take its focus.
    else if (kept && place?.nodeType === Node.TEXT_NODE && kept.nodeType === Node.ELEMENT_NODE) place = kept.nextSibling;
    else old.insertBefore(kept ?? node, place);
  }
}

function redraw(page, selector) {
  for (const fresh of page.querySelectorAll(selector)) {
    const old = document.getElementById(fresh.getAttribute("id"));
    if (old) morph(old, fresh);
  }
}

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

const follow = inTurn(async () => {
  const form = document.querySelector("form[data-follows]");
  if (!form) return;
  const body = filled(form);
  body.set("_step", form.dataset.follows);
  redraw(await parse(await post(form.getAttribute("action"), body)), "[data-followed]");
});

const refresh = inTurn(async () => {
  const response = await fetch(document.body.dataset.refresh);
  if (response.status === 401) return location.reload();
  if (response.ok) redraw(await parse(response), "[data-live]");
  setOffline(false);
});

// The feed. A hidden page lets go of it, because a browser has few connections to share among its tabs.

let feed;
let retry;

function listen() {
  feed?.close();
  clearTimeout(retry);
  const latest = document.getElementById("chat-lines")?.dataset.latest;
  if (!latest || document.hidden) return;
  feed = new EventSource(`${document.body.dataset.feed}?after=${latest}`);
  feed.onopen = () => setOffline(false);
  feed.onmessage = () => Promise.all([refresh(), follow()]);
  feed.onerror = () => {
    feed.close();
    retry = setTimeout(() => refresh().then(listen), RETRY_MS);
  };
}

document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
addEventListener("pageshow", listen);
addEventListener("pagehide", () => feed?.close());

// Forms

function say(beside, note) {
  note.classList.add("refusal");
  (beside.closest("li") ?? beside.form ?? beside).append(note);
  note.scrollIntoView({ block: "nearest" });
}

function unreachable() {
  const note = Object.assign(document.createElement("p"), { className: "note bad", role: "alert" });
  note.textContent = "Hardwon can't be reached. Tap again when you are back: it will count once.";
  return note;
}

async function sendQuickly(form, button) {
  for (const note of document.querySelectorAll(".refusal")) note.remove();
  const body = filled(form);
  if (button.name) body.set(button.name, button.value);
  button.ariaBusy = "true";
  const address = button.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await post(address, body, { "X-Quick": "yes" }).catch(() => null);
  button.ariaBusy = null;
  if (!response) return say(button, unreachable());
  if (!response.ok) return say(button, (await parse(response)).querySelector("[role=alert]") ?? unreachable());
  setTimeout(() => (form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-")), DOUBLE_TAP_MS);
  button.classList.add("recorded");
  navigator.vibrate?.(15);
  form.reset();
  dialog.close();
  refresh();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches("[data-quick]") || (dialog.contains(form) && button.matches("[data-confirms]"))) {
    event.preventDefault();
    sendQuickly(form, button);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-follows]")) follow();
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

// Links and buttons

async function openDialog(link) {
  const page = await fetch(link.href).then(parse).catch(() => null);
  if (!page?.querySelector("main")) return location.assign(link.href);
  dialog.lastElementChild.replaceChildren(...page.querySelector("main").childNodes);
  dialog.ariaLabel = page.title;
  if (!dialog.open) dialog.showModal();
}

function swap(link) {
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

function toggleChat(button) {
  button.ariaExpanded = button.parentElement.classList.toggle("open");
  document.getElementById("chat-lines").scrollTop = 0;
}

const CLICKS = {
  "[data-dialog]": openDialog,
  "[data-swap]": swap,
  "[data-copies]": copy,
  "[data-adds-row]": addRow,
  ".chat > button": toggleChat,
  "dialog [data-closes]": () => dialog.close(),
};

document.addEventListener("click", (event) => {
  if (event.target === dialog) return dialog.close();
  // The first tap may have moved another button under the finger.
  if (event.detail > 1 && event.target.closest("[data-quick] button")) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (element) {
      event.preventDefault();
      return handle(element);
    }
  }
});

dialog.addEventListener("close", () => dialog.open || dialog.lastElementChild.replaceChildren());
inLocalTime(document);
