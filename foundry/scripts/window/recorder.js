// Recording from the window: a GM's browser sends to Hardwon itself, and a player's through the keeper.

import { sendToKeeper } from "../player-actions.js";
import { ask } from "../relay.js";
import { Unreachable } from "../server.js";
import { server } from "../table.js";

export class Recorder {
  /** What waits for Confirm, and the digest that it first showed. @type {Review | null} */
  review = null;
  /** The key of each action whose answer never came. @type {Map<string, string>} */
  #keys = new Map();

  /**
   * @param {Step} step
   * @param {RosterRow} [character]
   */
  async begin(step, character) {
    const declared = (await ask("actions")).find(({ action }) => action === step.action);
    if (declared?.reviewed) return this.propose(step, character);
    return this.#record(step, character, server() ? "" : (await this.preview(step, character)).text);
  }

  /**
   * @param {Step} step
   * @param {RosterRow} [character]
   */
  async propose(step, character) {
    this.review = { step, character, seen: (await this.preview(step, character)).digest };
  }

  /**
   * @param {Step} step
   * @param {RosterRow} [character]
   */
  preview({ action, fields }, character) {
    const asked = { do: action, ...fields };
    return server()?.get("preview", asked) ?? ask("preview", asked, character?.player);
  }

  /**
   * Record what a review shows, or nothing.
   * @param {Review} review
   * @param {Receipt} shown
   */
  async confirm({ step, character }, { text, digest, details }) {
    const seen = { expect: digest, expect_price: details.price ?? undefined };
    const told = await this.#record(step, character, text, seen);
    this.review = null;
    return told;
  }

  /**
   * Pressing again after a lost answer records it once.
   * @param {Step} step
   * @param {RosterRow | undefined} character
   * @param {string} text
   * @param {Fields} seen
   */
  async #record({ action, fields }, character, text, seen = {}) {
    const hardwon = server();
    if (!hardwon) return sendToKeeper(character?.id ?? "", { action, fields: { ...fields, ...seen } }, text);
    const asked = JSON.stringify([action, fields]);
    const key = this.#keys.get(asked) ?? foundry.utils.randomID();
    this.#keys.delete(asked);
    try {
      return summary(await hardwon.do(action, { ...fields, ...seen, key }));
    } catch (error) {
      if (error instanceof Unreachable) this.#keys.set(asked, key);
      throw error;
    }
  }
}

/**
 * What was recorded, with any dice that it holds.
 * @param {Receipt} receipt
 */
function summary({ text, details }) {
  const dice = Object.entries(details.dice ?? {}).flatMap(([who, totals]) =>
    Object.entries(totals).map(([purpose, total]) => `${who} rolls ${total} for ${purpose}`),
  );
  return [text, ...dice].join(". ");
}
