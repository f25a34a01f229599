// The Advancement window: its frame, its tabs, and what they share.

import { button, html } from "../html.js";
import { jobs } from "../outbox.js";
import { ask } from "../relay.js";
import { Unreachable } from "../server.js";
import { characterOf, isKeeper, server } from "../table.js";
import { characterTab } from "./character.js";
import { Drafts, select } from "./forms.js";
import { sessionTab } from "./session.js";
import { setupTab } from "./setup.js";
import { trainingTab } from "./training.js";
import { waitingTab } from "./waiting.js";

/** @import { Courier } from "../courier.js" */
/** @import { Child } from "../html.js" */

const SETTLE_MS = 100;

/** @type {Record<string, (app: Advancement) => Promise<Child[]>>} */
const TABS = {
  Character: characterTab,
  Training: trainingTab,
  Session: sessionTab,
  Waiting: waitingTab,
  Setup: setupTab,
};

export class Advancement extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "hardwon-advancement",
    classes: ["hardwon"],
    window: { title: "Advancement", icon: "fa-solid fa-stairs", resizable: true },
    position: { width: 520, height: 640 },
  };

  /** What the Training tab was last asked to price. @type {Fields | null} */
  pricing = null;

  #tab = "Character";
  #character = "";
  #said = { text: "", failed: false };
  #drafts = new Drafts();
  #busy = false;
  /** @type {boolean | undefined} */
  #trains;
  /** The key of each action whose answer never came. @type {Map<string, string>} */
  #keys = new Map();

  /** @param {Courier} courier */
  constructor(courier) {
    super();
    this.courier = courier;
  }

  /** @param {string} [tab] */
  open(tab) {
    this.#tab = tab ?? (game.user.isGM && isKeeper() !== Boolean(server()) ? "Setup" : this.#tab);
    this.#said = { text: "", failed: false };
    if (!tab) this.#trains = undefined;
    this.#drafts.clear();
    this.render({ force: true });
  }

  refresh = foundry.utils.debounce(() => void (this.rendered && this.render()), SETTLE_MS);

  /**
   * Do what a button asks, and say how it went. What was typed stays if it fails.
   * @param {() => Promise<unknown>} work It may give a text to show.
   */
  async attempt(work) {
    if (this.#busy) return; // a double click
    this.#busy = true;
    try {
      const result = await work();
      this.#said = { text: typeof result === "string" ? result : "", failed: false };
      this.#drafts.clear();
    } catch (error) {
      this.#said = { text: /** @type {Error} */ (error).message, failed: true };
    }
    await this.render().finally(() => (this.#busy = false));
  }

  /**
   * Record an action as the GM. Pressing again after a lost answer records it once.
   * @param {string} action
   * @param {Fields} fields
   */
  async record(action, fields) {
    const asked = JSON.stringify([action, fields]);
    const key = this.#keys.get(asked) ?? foundry.utils.randomID();
    this.#keys.delete(asked);
    try {
      const { text, details } = await this.hardwon.do(action, { ...fields, key });
      const dice = Object.entries(details.dice ?? {}).flatMap(([who, totals]) =>
        Object.entries(totals).map(([purpose, total]) => `${who} rolls ${total} for ${purpose}`),
      );
      return [text, ...dice].join(". ");
    } catch (error) {
      if (error instanceof Unreachable) this.#keys.set(asked, key);
      throw error;
    }
  }

  get hardwon() {
    const hardwon = server();
    if (!hardwon) throw new Error("This browser is not connected to Hardwon.");
    return hardwon;
  }

  /** The character on show, at first the user's own, and the menu that chooses another. */
  async chosen() {
    const sheets = (await ask("sheets")).filter((sheet) => sheet.status !== "retired");
    const owned = [game.user.character, ...game.actors.contents.filter((actor) => actor.isOwner)];
    const preferred = [this.#character, ...owned.map((actor) => characterOf(actor?.id))];
    const sheet = preferred.flatMap((id) => sheets.filter((each) => each.id === id))[0] ?? sheets[0];
    if (!sheet) throw new Error("The campaign has no characters yet. Add them in Hardwon.");
    const menu = select("", Object.fromEntries(sheets.map((each) => [each.id, each.name])), sheet.id);
    menu.ariaLabel = "Character";
    menu.onchange = () => {
      this.#character = menu.value;
      this.open(this.#tab);
    };
    return { sheet, menu };
  }

  async _renderHTML() {
    /** @param {Error} error */
    const problem = (error) => [html("p.hardwon-warning", error.message)];
    const [tabs, body] = await Promise.all([this.#tabs(), TABS[this.#tab](this).catch(problem)]);
    const stuck = isKeeper() ? jobs().filter((job) => job.problem).length : 0;
    /** @param {string} tab */
    const tabButton = (tab) =>
      button(tab === "Waiting" && stuck ? `${tab} (${stuck})` : tab, () => this.open(tab), {
        ariaPressed: String(tab === this.#tab),
      });
    const { text, failed } = this.#said;
    return [
      html("nav", { hidden: tabs.length < 2 }, ...tabs.map(tabButton)),
      html(failed ? "p.hardwon-warning" : "p.hardwon-done", { role: "status", hidden: !text }, text),
      html("div.hardwon-body", ...body),
    ];
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {HTMLElement} content
   */
  _replaceHTML(parts, content) {
    this.#drafts.redraw(content, parts);
  }

  async #tabs() {
    this.#trains ??= await ask("actions").then(
      (actions) => actions.some(({ action }) => action === "train"),
      () => undefined,
    );
    const shown = {
      Character: true,
      Training: this.#trains,
      Session: server(),
      Waiting: isKeeper() && server(),
      Setup: game.user.isGM,
    };
    return Object.entries(shown).flatMap(([tab, isShown]) => (isShown ? [tab] : []));
  }
}
