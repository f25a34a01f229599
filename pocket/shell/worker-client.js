// Asking a worker.js for a page.

export class WorkerClient {
  #worker;
  #waiting = new Map();
  #asked = 0;
  #fault;

  constructor(name, onProgress) {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    this.#worker.onerror = ({ message }) => this.stop(new Error(message ?? "Its scripts couldn't be loaded."));
    this.#worker.onmessage = ({ data: { id, answer, fault, progress } }) => {
      if (progress !== undefined) return onProgress(progress);
      const { resolve, reject } = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (answer) resolve(answer);
      else reject(new Error(fault));
    };
  }

  ask(request) {
    if (this.#fault) return Promise.reject(this.#fault);
    const id = ++this.#asked;
    this.#worker.postMessage({ id, request });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  stop(reason) {
    this.#fault = reason;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(reason);
  }
}
