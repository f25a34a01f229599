// A forecast is played by a second Python, so that it holds up no tap, and can be cancelled by ending that worker.

import { element, hideBar, showBar } from "./bars.js";
import { WorkerClient } from "./worker-client.js";

const CANCELLED = new Error("The forecast was cancelled.");
const progress = element("progress", { ariaLabel: "The forecast" });

let worker;
let running = 0;

// The page's answer, or null if it was cancelled.
export async function forecast(request) {
  worker ??= new WorkerClient("forecasts", (share) => (progress.value = share));
  progress.removeAttribute("value");
  showBar("forecast", ["Working it out ", progress], { Cancel: cancelForecast });
  running++;
  try {
    return await worker.ask(request);
  } catch (error) {
    if (error === CANCELLED) return null;
    cancelForecast();
    throw error;
  } finally {
    if (--running === 0) hideBar("forecast");
  }
}

export function cancelForecast() {
  if (running === 0) return;
  worker?.stop(CANCELLED);
  worker = undefined;
}
