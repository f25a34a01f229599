// Forms that the server draws again as they are filled in, and when something is recorded.

import { inTurn, keepTrying, request } from "./connection.js";
import { redraw } from "./redraw.js";

const MOST_COPIED_BYTES = 25_000_000; // the server refuses a larger file unread

const isUpload = (form) => form.enctype === "multipart/form-data";
export const filled = (form) => (isUpload(form) ? new FormData(form) : new URLSearchParams(new FormData(form)));

const followed = () => [...document.querySelectorAll("form[data-follows]")];

const due = new Set();

const followDue = inTurn(async () => {
  for (const form of due) {
    due.delete(form);
    await keepTrying((patience) => redrawFrom(form, patience));
  }
});

export function follow(forms = followed()) {
  for (const form of forms) due.add(form);
  followDue();
}

// A file isn't sent again for every roll at the table.
export const followNews = () => follow(followed().filter((form) => !isUpload(form)));

async function redrawFrom(form, patience) {
  if (!form.isConnected) return;
  const [address, body, within] = [form.getAttribute("action"), filled(form), form.closest("dialog, main")];
  const preview = form.querySelector("#preview");
  preview?.classList.add("reading");
  let answer;
  try {
    if (form.method === "post") body.set("_step", form.dataset.follows);
    answer = await (form.method === "post"
      ? request(address, { method: "POST", body }, isUpload(form) ? Infinity : patience)
      : request(`${address}?${body}`, {}, patience));
  } finally {
    preview?.classList.remove("reading");
  }
  if (!form.isConnected || redraw(answer.page, "[data-followed]", within)) return;
  // The request itself was turned down, as a file over the limit is, or a review of what can no longer be done.
  const outdated = preview ?? (answer.status < 500 ? form.closest("#review") : null);
  outdated?.replaceChildren(...answer.page.querySelectorAll("main [role=alert]"));
}

// A browser fires no `change` for a file that is chosen again at the same path, and won't send one that was edited
// after it was chosen. A copy in memory has no path, and stays what was previewed.
export async function holdChosenFile(input) {
  const [file] = input.files;
  if (!file || file.size > MOST_COPIED_BYTES) return;
  const copy = new DataTransfer();
  copy.items.add(new File([await file.arrayBuffer()], file.name, { type: file.type }));
  if (input.files[0] === file) input.files = copy.files;
}

function isTouched(form) {
  const entries = (source) => [...new FormData(source)].map(([name, value]) => [name, value.name ?? value]);
  const served = form.cloneNode(true);
  served.reset();
  return JSON.stringify(entries(form)) !== JSON.stringify(entries(served));
}

// On a poor connection, the page is in use before its scripts come.
export async function followEarlyInput() {
  for (const input of document.querySelectorAll("form[data-follows] input[type=file]")) await holdChosenFile(input);
  follow(followed().filter(isTouched));
}
