// The keeper's browser carries the outbox to Hardwon, and Hardwon's notices to the chat.

import { announce, note } from "./chat.js";
import { deliver } from "./delivery.js";
import * as outbox from "./outbox.js";
import { ONLOOKER } from "./relay.js";
import { Refusal, Unreachable } from "./server.js";
import { seating, updateSeating } from "./sessions.js";
import { connection, isKeeper, server } from "./table.js";

/** @import { Server } from "./server.js" */

const RETRY_MS = 2000;

export class Courier {
  #onChange;
  #onDuty = false;
  #sending = false;
  #route = "";
  #shift = new AbortController();

  /** @param {() => void} onChange The outbox or the trouble has changed. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Why Hardwon can't be reached, or "". It is stored, so that the keeper's other tabs can show it. */
  get trouble() {
    return (this.#route && localStorage.getItem(`hardwon.trouble.${game.world.id}`)) || "";
  }

  set trouble(why) {
    if (why === this.trouble) return;
    localStorage.setItem(`hardwon.trouble.${game.world.id}`, why);
    this.#onChange();
  }

  /** Start, stop or carry on, as the settings now say. */
  review() {
    const hardwon = isKeeper() ? server() : null;
    const route = hardwon ? JSON.stringify(connection()) : "";
    if (route === this.#route) return void this.#send();
    this.#shift.abort();
    this.#route = route;
    this.#onDuty = false;
    if (!hardwon) return;
    const { signal } = (this.#shift = new AbortController());
    // One tab works and the others stand by. A plain-http page has no locks: there all work, and keys keep it single.
    if (navigator.locks) navigator.locks.request(`hardwon.${game.world.id}`, () => this.#work(hardwon, signal));
    else this.#work(hardwon, signal);
  }

  /** @param {ChatMessage} message */
  collect(message) {
    if (!this.#onDuty || !message.flags.hardwon) return;
    outbox.collect(message);
    this.wake();
  }

  /** The outbox has changed. */
  wake() {
    this.#onChange();
    this.#send();
  }

  /** Send what waits, in order, until the outbox is empty or the server is away. */
  async #send() {
    const hardwon = server();
    if (!hardwon || !this.#onDuty || this.#sending) return;
    this.#sending = true;
    try {
      for (let job; this.#onDuty && (job = outbox.jobs().find((each) => !each.problem));)
        await this.#sendOne(hardwon, job);
    } catch (error) {
      this.trouble = /** @type {Error} */ (error).message;
      setTimeout(() => this.#send(), RETRY_MS);
    } finally {
      this.#sending = false;
    }
  }

  /**
   * @param {Server} hardwon
   * @param {Job} job
   */
  async #sendOne(hardwon, job) {
    try {
      const flags = await deliver(hardwon, job);
      await note(game.messages.get(job.message), flags);
      outbox.drop(job);
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      const { codes = [], fields = [] } = error instanceof Refusal ? error : {};
      const unplaced = codes.some((code) => code === "unknown" || code === "invalid");
      const renamed = fields.includes("renamed") ? false : job.renamed;
      if (outbox.holds(job)) outbox.keep({ ...job, problem: /** @type {Error} */ (error).message, unplaced, renamed });
    }
    this.trouble = "";
    this.#onChange();
  }

  /**
   * @param {Server} hardwon
   * @param {AbortSignal} stop
   */
  async #work(hardwon, stop) {
    if (stop.aborted) return;
    this.#onDuty = true;
    // Rolls may have been made while the keeper was away.
    for (const message of game.messages) if (message.flags.hardwon) outbox.collect(message);
    this.#onChange();
    while (!stop.aborted) {
      try {
        await this.#listen(hardwon, stop);
      } catch (error) {
        if (stop.aborted) return;
        this.trouble = /** @type {Error} */ (error).message;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /**
   * Chat goes to every client, so it is fed from a player's view.
   * @param {Server} hardwon
   * @param {AbortSignal} stop
   */
  async #listen(hardwon, stop) {
    const announced = () => game.settings.get("hardwon", "announced");
    const onOpen = () => {
      this.trouble = "";
      this.#send();
    };
    await updateSeating(hardwon);
    while (!stop.aborted) {
      const after = announced();
      const { start, items } = await hardwon.asPlayer(ONLOOKER).poll(after, stop, onOpen);
      const ours = [null, seating().table]; // a session's end is told by the table that it leaves
      if (start < after || items.some(({ action }) => action !== "roll")) await updateSeating(hardwon);
      ours.push(seating().table);
      for (const item of items) await announce(item, ours.includes(item.table));
      const heard = items.at(-1)?.entry ?? start;
      if (heard > announced() || start < after) await game.settings.set("hardwon", "announced", heard);
    }
  }
}
