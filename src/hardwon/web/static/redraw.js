// Bringing a page up to date in place, from the server's fresh copy of it.

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function inLocalTime(page) {
  for (const time of page.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
  return page;
}

export const parse = (html) => inLocalTime(new DOMParser().parseFromString(html, "text/html"));

// Returns whether the two had any such region in common. Other scripts can listen for "redrawn" on the document.
export function redraw(page, selector, within = document) {
  let found = false;
  for (const fresh of page.querySelectorAll(selector)) {
    const old = within.querySelector(`#${CSS.escape(fresh.getAttribute("id"))}`);
    if (old) morph(old, fresh);
    found ||= old !== null;
  }
  narrow();
  document.dispatchEvent(new Event("redrawn"));
  return found;
}

// Hide the rows that the finder's words don't match.
export function narrow() {
  const wanted = document.getElementById("finder")?.value.trim().toLowerCase() ?? "";
  document.querySelector("main").classList.toggle("narrowed", wanted !== "");
  for (const row of document.querySelectorAll("[data-name]")) {
    row.hidden = !row.dataset.name.toLowerCase().includes(wanted);
  }
  if (wanted) for (const fold of document.querySelectorAll("details:has([data-name]:not([hidden]))")) fold.open = true;
}

// What someone has typed, ticked or unfolded is theirs, and so is a form's key until it has been used.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-unchanged")) return; // the server has spared itself drawing it
  if (old.matches("textarea, noscript, form:not([data-quick]) [name=key]")) return;
  // A control follows its `value` and `checked` attributes only until someone has touched it.
  if (!old.matches("details")) {
    const isStale = (name) => !fresh.hasAttribute(name) && name !== "aria-disabled"; // which marks a tap just made
    for (const name of old.getAttributeNames().filter(isStale)) old.removeAttribute(name);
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
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    // Text gives way to an element that stays, because moving that would take its focus.
    const isGap = (other) => kept?.nodeType === Node.ELEMENT_NODE && other?.nodeType === Node.TEXT_NODE;
    while (isGap(place)) {
      const gap = place;
      place = place.nextSibling;
      gap.remove();
    }
    if (kept) morph(kept, node);
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
  }
}
