// The shell: the page that stays while the frame goes from page to page, and so can keep Python running.

import { showFault, showStarting } from "./bars.js";
import { saveLedger } from "./copies.js";
import { openFrame } from "./frame.js";
import { ROOT, VERSION } from "./places.js";
import { Requests } from "./requests.js";
import { makeSnapshotIfNeeded } from "./snapshots.js";
import { readHead } from "./storage.js";
import { keepUpToDate, mayUpdate } from "./updates.js";
import { releaseToRun } from "./versions.js";

const NO_STORAGE = "This browser won't let Hardwon store anything. Allow cookies and site data for it, and try again.";

function obstacle() {
  if (!isSecureContext) return "This Hardwon runs only from an address that begins with https.";
  if (!(navigator.serviceWorker && navigator.locks && self.DecompressionStream)) {
    return "This browser can't run Hardwon. Use a current Chrome, Firefox or Safari, in a window that isn't private.";
  }
}

async function startServiceWorker() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller?.scriptURL === `${ROOT}service-worker.js`) return;
  const claimed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
  const registration = await serviceWorker.register(`${ROOT}service-worker.js`);
  registration.active?.postMessage("claim"); // a forced reload goes past a service worker that is there already
  await claimed;
}

function fail(error) {
  showFault(`Hardwon has stopped. What was recorded is still stored. ${error.message}`, { "Save it all": saveLedger });
}

function failToDownload(error) {
  const cause = error.name === "QuotaExceededError" ? "This browser has no room for it." : "Check your connection.";
  showFault(`Hardwon couldn't be downloaded. ${cause}`);
}

async function start() {
  if (obstacle()) return showFault(obstacle());
  try {
    await Promise.all([readHead(), startServiceWorker()]);
  } catch {
    return showFault(NO_STORAGE);
  }
  const onProgress = (share) => showStarting("Downloading Hardwon. This happens once.", share);
  const release = await releaseToRun({ mayUpdate: await mayUpdate(), onProgress }).catch(failToDownload);
  if (!release) return;
  if (release.version !== VERSION) return location.reload();
  showStarting("Starting…");
  const requests = new Requests();
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => {
    port.postMessage(await requests.answer(data).catch(fail));
  };
  openFrame();
  const hasStarted = await requests.ready.then(() => true, fail);
  performance.mark("started");
  await Promise.all([keepUpToDate(requests, { hasStarted }), hasStarted && makeSnapshotIfNeeded()]);
  performance.mark("settled");
}

start();
