// Shows a GM who is asking to join. A request is no entry, so the feed doesn't tell of it, and this asks instead.
//
//   #join-requests   its data-from is the address to ask
//   [data-eager]     is inside it while the table's link is on
//   [data-polled]    a region, with an id, that is redrawn from the answer

import { parse, redraw } from "./redraw.js";

const EAGER_MS = 3000;
const IDLE_MS = 20000;
const SETTLE_MS = 600;

const region = document.getElementById("join-requests");
let shown = null;

async function update() {
  const response = await fetch(region.dataset.from);
  const html = await response.text();
  if (!response.ok || html === shown) return;
  shown = html;
  redraw(parse(html), "[data-polled]");
  // A finger that was on its way to something else must not let anyone in.
  const buttons = [...region.querySelectorAll("button")];
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLE_MS);
}

function keepAsking() {
  if (!document.hidden) update().catch(() => {});
  setTimeout(keepAsking, shown === null || region.querySelector("[data-eager]") ? EAGER_MS : IDLE_MS);
}

// An answer is sent from here, so that the GM keeps their page. If that fails, the form goes the ordinary way.
region.addEventListener("click", async (event) => {
  const button = event.target.closest("button[name=answer]");
  if (!button || button.dataset.failed) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.detail > 1) return;
  const body = new URLSearchParams([...new FormData(button.form), [button.name, button.value]]);
  const sent = await fetch(button.form.getAttribute("action"), { method: "POST", body }).catch(() => null);
  if (sent?.ok) return update().catch(() => {});
  button.dataset.failed = "true";
  button.click();
});

document.addEventListener("visibilitychange", () => document.hidden || update().catch(() => {}));
keepAsking();
