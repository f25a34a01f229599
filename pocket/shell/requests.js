// Answering what the service worker passes on: the frame's navigations, and what its scripts fetch.

import { askForPersistence, attachment, offerCopy, saveFile } from "./copies.js";
import { cancelForecast, forecast } from "./forecasts.js";
import { rememberedPage, rememberPage, redrawPage, stopWaiting } from "./frame.js";
import { NAME } from "./places.js";
import { rewritten } from "./rewriting.js";
import { readHead } from "./storage.js";
import { WorkerClient } from "./worker-client.js";

const STAY = { status: 204, headers: [] }; // the frame keeps the page that it has
const otherTabs = Object.assign(new BroadcastChannel(NAME), { onmessage: redrawPage });

const getting = (address) => ({ method: "GET", address, headers: [], body: new ArrayBuffer() });

export class Requests extends EventTarget {
  #worker = new WorkerClient("pages");
  #isStarting = true;

  // Resolves once Python answers.
  ready = this.#worker.ask(getting("/static/icon.svg")).finally(() => (this.#isStarting = false));

  async answer(request) {
    const isPage = request.method === "GET" && request.isNavigation;
    const standIn = isPage && this.#isStarting && rememberedPage(request.address, (await readHead()).revision);
    if (standIn) return standIn;
    if (request.isNavigation) cancelForecast();
    let answer = await this.#worker.ask(request);
    if (answer.need === "forecast") answer = await forecast(request);
    const file = answer && request.isNavigation && attachment(answer);
    if (file) saveFile(file);
    if (file || !answer) {
      stopWaiting();
      return STAY;
    }
    if (answer.hasWritten) this.#afterWriting(answer);
    const fitted = rewritten(answer);
    if (request.method === "GET" && answer.status === 200 && typeof fitted.body === "string") {
      rememberPage(request, answer.revision, fitted);
    }
    return fitted;
  }

  #afterWriting({ endedIn }) {
    otherTabs.postMessage("written");
    askForPersistence();
    if (endedIn) offerCopy(() => this.#worker.ask(getting(`/c/${endedIn}/export.jsonl`)).then(attachment));
    this.dispatchEvent(new Event("written"));
  }
}
