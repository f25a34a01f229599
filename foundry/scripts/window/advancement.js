// The Advancement window: its frame, its tabs, and what they share.

import { button, html } from "../html.js";
import { jobs } from "../outbox.js";
import { ownActor } from "../player-actions.js";
import { ask } from "../relay.js";
import { characterOf, isKeeper, server } from "../table.js";
import { actionsTab } from "./actions.js";
import { characterTab } from "./character.js";
import { Drafts } from "./drafts.js";
import { select } from "./forms.js";
import { Recorder } from "./recorder.js";
import { reviewView } from "./review.js";
import { sessionTab } from "./session.js";
import { setupTab } from "./setup.js";
import { trainingTab } from "./training.js";
import { waitingTab } from "./waiting.js";

/** @import { Courier } from "../courier.js" */
/** @import { Child } from "../html.js" */

/** @typedef {{ force?: boolean, afterWork?: boolean }} RenderOptions */

const SETTLE_MS = 100;

/** @type {Record<string, (app: Advancement) => Promise<Child[]>>} */
const TABS = {
  Character: characterTab,
  Training: trainingTab,
  Ask: actionsTab,
  Actions: actionsTab,
  Session: sessionTab,
  Waiting: waitingTab,
  Setup: setupTab,
};

export class Advancement extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "hardwon-advancement",
    classes: ["hardwon"],
    window: { title: "Advancement", icon: "fa-solid fa-stairs", resizable: true },
    position: { width: 560, height: 640 },
  };

  recorder = new Recorder();
  /** What the Training tab was last asked to price. @type {Fields | null} */
  pricing = null;
  /** The action whose form the Ask or Actions tab shows. */
  action = "award";

  #tab = "Character";
  #character = "";
  #said = { text: "", failed: false };
  #drafts = new Drafts();
  #busy = false;
  /** @type {boolean | undefined} */
  #trains;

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
    this.recorder.review = null;
    this.#drafts.clear();
    this.render({ force: true });
  }

  refresh = foundry.utils.debounce(() => this.rendered && this.render(), SETTLE_MS);

  /**
   * Do what a button asks, and say how it went. What was typed stays until it is recorded.
   * @param {() => Promise<unknown>} work It may give a text to show.
   */
  async attempt(work) {
    if (this.#busy) return; // a double click
    this.#busy = true;
    const wasReviewing = this.recorder.review !== null;
    try {
      const result = await work();
      this.#said = { text: typeof result === "string" ? result : "", failed: false };
      if (this.#said.text || !(wasReviewing || this.recorder.review)) this.#drafts.clear();
    } catch (error) {
      this.#said = { text: /** @type {Error} */ (error).message, failed: true };
    }
    await this.render(/** @type {RenderOptions} */ ({ afterWork: true })).finally(() => (this.#busy = false));
  }

  /**
   * Record an action, after a review if it declares one.
   * @param {Step} step
   * @param {RosterRow} [character] Whose player does it, unless this is a GM's browser.
   */
  act(step, character) {
    return this.attempt(() => this.recorder.begin(step, character));
  }

  /**
   * Show an action's review first in any case.
   * @param {Step} step
   * @param {RosterRow} [character]
   */
  propose(step, character) {
    return this.attempt(() => this.recorder.propose(step, character));
  }

  get hardwon() {
    const hardwon = server();
    if (!hardwon) throw new Error("This browser is not connected to Hardwon.");
    return hardwon;
  }

  /** The sheet on show, at first the user's own, and the menu that chooses another. */
  async chosen() {
    const roster = await ask("roster");
    const owned = [game.user.character, ...game.actors.contents.filter((actor) => actor.isOwner)];
    const preferred = [this.#character, ...owned.map((actor) => characterOf(actor?.id))];
    const row = preferred.flatMap((id) => roster.filter((each) => each.id === id))[0] ?? roster[0];
    if (!row) throw new Error("The campaign has no characters yet. Add them in Hardwon.");
    const menu = select("", Object.fromEntries(roster.map((each) => [each.id, each.name])), row.id);
    menu.ariaLabel = "Character";
    menu.onchange = () => {
      this.#character = menu.value;
      this.open(this.#tab);
    };
    const sheet = await ask("sheet", { character: row.id });
    return { sheet, menu, roster, isMine: Boolean(server() || ownActor(row.id)) };
  }

  async _renderHTML() {
    /** @param {Error} error */
    const problem = (error) => [html("p.hardwon-warning", error.message)];
    const draw = this.recorder.review ? reviewView : TABS[this.#tab];
    const [tabs, body] = await Promise.all([this.#tabs(), draw(this).catch(problem)]);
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
   * @param {RenderOptions} options
   */
  _replaceHTML(parts, content, { afterWork }) {
    if (this.#busy && !afterWork) return; // its new buttons wouldn't answer yet
    this.#drafts.redraw(content, parts);
  }

  async #tabs() {
    this.#trains ??= await ask("training").then(Boolean, () => undefined);
    const shown = {
      Character: true,
      Training: this.#trains,
      Ask: !server(),
      Actions: server(),
      Session: server(),
      Waiting: isKeeper() && server(),
      Setup: game.user.isGM,
    };
    return Object.entries(shown).flatMap(([tab, isShown]) => (isShown ? [tab] : []));
  }
}
