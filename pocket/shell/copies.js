// Files that leave the browser, and what is said about the safety of those that stay.

import { button, element, hideBar, showBar } from "./bars.js";
import { backupKeys, readBackup, readLedger } from "./storage.js";

const DOWNLOAD_MS = 60000;

// The file that an answer holds, if it is one to save and not a page.
export function attachment({ headers, body }) {
  const [, name] = new Headers(headers).get("Content-Disposition")?.match(/filename\*=UTF-8''(\S+)/i) ?? [];
  return name && new File([body], decodeURIComponent(name), { type: "application/octet-stream" });
}

export function saveFile(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

// `exported` gives the campaign's file as it is when the button is pressed.
export function offerCopy(exported) {
  // Chrome shares only a few kinds of file, and plain text is one. An import goes by what a file holds.
  const asText = (file) => new File([file], `${file.name}.txt`, { type: "text/plain" });
  const share = (file) =>
    navigator.share({ files: [asText(file)] }).catch((error) => {
      if (error.name === "AbortError") throw error; // the person closed the list, and the offer stays
      saveFile(file);
    });
  const hide = () => hideBar("copy");
  const canShare = navigator.canShare?.({ files: [asText(new File(["."], "campaign"))] });
  showBar("copy", ["A browser can clear what it stores, so keep a copy of the campaign."], {
    "Save a copy": () => exported().then(saveFile).then(hide),
    ...(canShare && {
      Share: () =>
        exported()
          .then(share)
          .then(hide, () => {}),
    }),
    "Not now": hide,
  });
}

// Without Python, so that it works when nothing else does.
export const saveLedger = async () => saveFile(new File([(await readLedger()).bytes], "ledger.db"));

let hasAsked = false;

// Firefox asks the person, so this waits until there is something to keep.
export async function askForPersistence() {
  if (hasAsked) return;
  hasAsked = true;
  await navigator.storage?.persist?.();
}

async function describeStorage() {
  document.getElementById("persistence").textContent = (await navigator.storage?.persisted?.())
    ? "This browser has agreed to keep Hardwon's data when space runs low."
    : "This browser has not agreed to keep Hardwon's data, so it may clear it when space runs low.";
  const backups = (await backupKeys()).reverse().map(([time, name]) => {
    const what = name.endsWith(".backup")
      ? "the ledger from before an update"
      : `the deleted ${name.replace(/_\d{4}-.*/, "")}`;
    const save = async () => saveFile(new File([await readBackup([time, name])], name));
    return button(`Save ${what} (${new Date(time).toLocaleDateString()})`, save);
  });
  document.getElementById("backups").replaceChildren(button("Save the whole ledger", saveLedger), ...backups);
}

document.getElementById("about").addEventListener("toggle", describeStorage);
