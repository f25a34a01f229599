// A character's points, what they would buy, and what is being learned.

import { figure, html } from "../html.js";
import { ask } from "../relay.js";
import { characterOf } from "../table.js";
import { folded, section, tick } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function characterTab(app) {
  const [{ sheet, menu }, { currency }] = await Promise.all([app.chosen(), ask("me")]);
  const purchases = await ask("options", { character: sheet.id });
  const restricts = Object.values(sheet.traits).some((trait) => trait.restricted !== undefined);
  const restricted = Object.values(sheet.traits).reduce((sum, trait) => sum + (trait.restricted ?? 0), 0);

  /** @param {Purchase} purchase */
  const group = ({ trait }) => (sheet.traits[trait]?.restricted ? "restricted" : sheet.traits[trait] ? "held" : "new");
  /** @param {string} wanted */
  const list = (wanted) => {
    const rows = purchases
      .filter((purchase) => group(purchase) === wanted)
      .sort((one, other) => one.reasons.length - other.reasons.length);
    return rows.length > 0 && html("ul", ...rows.map((purchase) => purchaseRow(purchase, sheet, currency)));
  };
  /**
   * @param {string} title
   * @param {string} subject
   */
  const bars = (title, subject) => {
    const found = sheet.progress.filter((bar) => bar.subject === subject);
    return found.length > 0 && section(title, ...found.map(progressBar));
  };
  const [waiting, held, fresh] = ["restricted", "held", "new"].map(list);

  return [
    html("div.hardwon-row", menu, coachingSwitch(sheet)),
    html(
      "div.hardwon-tiles",
      tile(sheet.balance, restricts ? `General ${currency}` : currency),
      restricts && tile(restricted, `Restricted ${currency}`),
    ),
    waiting && section(`What restricted ${currency} would buy`, waiting),
    bars("Learning queue", "learning"),
    bars("Course", "course"),
    held && section(`What ${restricts ? "general " : ""}${currency} would buy`, held),
    fresh && (held ? folded("New traits", fresh) : section(`What ${currency} would buy`, fresh)),
  ];
}

/**
 * @param {number} points
 * @param {string} label
 */
function tile(points, label) {
  return html("p", html("b", figure(points)), " ", label);
}

/**
 * @param {Purchase} purchase
 * @param {Sheet} sheet
 * @param {string} currency
 */
function purchaseRow({ trait, to, price, reasons }, sheet, currency) {
  const { level, restricted } = sheet.traits[trait] ?? {};
  const why = reasons.map((reason) => reason.message).join(" ");
  return html(
    reasons.length > 0 ? "li.hardwon-closed" : "li",
    html("div", html("b", trait), to !== null && ` ${level ?? ""} → ${to}`, why && html("small", why)),
    html(
      "div",
      `${figure(price)} ${currency}`,
      Boolean(restricted) && html("small", `${figure(restricted ?? 0)} waiting`),
    ),
  );
}

/** @param {Sheet["progress"][number]} bar */
function progressBar({ label, have, need }) {
  return html(
    "label.hardwon-bar",
    html("span", label),
    html("span", `${figure(have)} of ${figure(need)}`),
    html("progress", { max: need, value: have }),
  );
}

/** @param {Sheet} sheet */
function coachingSwitch(sheet) {
  const actors = game.actors.contents.filter((actor) => actor.isOwner && characterOf(actor.id) === sheet.id);
  if (game.system.id !== "gurps" || actors.length === 0) return null;
  const coached = actors.some((actor) => actor.flags.hardwon?.coached);
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => actors.forEach((actor) => actor.setFlag("hardwon", "coached", target.checked));
  return tick("coached", "A trainer coaches the rolls", { defaultChecked: coached, onchange });
}
