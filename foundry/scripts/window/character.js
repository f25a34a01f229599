// A character's points and accounts, what they would buy, and what is being learned.

import { button, figure, html } from "../html.js";
import { ask } from "../relay.js";
import { rollSwitches } from "../rolls.js";
import { characterOf } from "../table.js";
import { filled, folded, form, section, suggestingField, tick } from "./forms.js";
import { ownPart } from "./own-part.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function characterTab(app) {
  const [{ sheet, menu, isMine }, { currency }] = await Promise.all([app.chosen(), ask("me")]);
  const [purchases, part] = await Promise.all([ask("options", { character: sheet.id }), isMine && ownPart(app, sheet)]);
  const pools = [...Map.groupBy(sheet.pools, ({ label }) => label)];
  const tiles = [
    tile(currency, sheet.balance),
    ...pools.map(([label, held]) => tile(label, ...held.map(({ amount }) => amount))),
    ...Object.entries(sheet.accounts).map(([name, amount]) => tile(name, amount)),
  ];
  /** @param {Purchase} purchase */
  const buy = ({ action, fields }) => app.propose({ action, fields }, sheet);
  return [
    html("div.hardwon-row", menu, ...switches(sheet)),
    sheet.badges.length > 0 && html("p", sheet.badges.map(({ text }) => text).join(" · ")),
    html("div.hardwon-tiles", ...tiles),
    part,
    ...Object.keys(isMine ? sheet.accounts : {}).map((account) => spending(app, sheet, account)),
    sheet.progress.length > 0 && section("Progress", ...sheet.progress.map(progressBar)),
    ...priceLists(purchases, sheet, currency, isMine ? buy : undefined),
  ];
}

/**
 * @param {string} label
 * @param {number[]} amounts
 */
function tile(label, ...amounts) {
  return html("p", html("b", figure(amounts.reduce((sum, amount) => sum + amount))), " ", label);
}

/**
 * First what points that are kept for one trait would buy, then the traits on the sheet, then the rest.
 * @param {Purchase[]} purchases
 * @param {Sheet} sheet
 * @param {string} currency
 * @param {(purchase: Purchase) => unknown} [buy]
 */
function priceLists(purchases, sheet, currency, buy) {
  /** @param {Purchase} purchase */
  const poolFor = ({ trait }) => sheet.pools.find((pool) => pool.trait === trait && pool.amount > 0);
  /** @param {Purchase} purchase */
  const row = (purchase) => {
    const { trait, to, price, reasons } = purchase;
    const [why, pool] = [reasons.map((reason) => reason.message).join(" "), poolFor(purchase)];
    const cost = `${figure(price)} ${currency}`;
    const notes = [pool && `${figure(pool.amount)} ${pool.label}`, why].map((note) => note && html("small", note));
    return html(
      why ? "li.hardwon-closed" : "li",
      html("div", html("b", trait), to !== null && ` ${sheet.traits[trait]?.level ?? ""} → ${to}`, ...notes),
      buy && !why ? button(cost, () => buy(purchase), { ariaLabel: `Buy ${trait} for ${cost}` }) : html("div", cost),
    );
  };
  const sorted = purchases.toSorted((one, other) => one.reasons.length - other.reasons.length);
  const groups = Map.groupBy(sorted, (each) => poolFor(each)?.label ?? (sheet.traits[each.trait] ? currency : ""));
  /** @param {string} payer */
  const list = (payer) => html("ul", ...(groups.get(payer) ?? []).map(row));
  const payers = [...new Set([...sheet.pools.map(({ label }) => label), currency])].filter((each) => groups.has(each));
  return [
    ...payers.map((payer) => section(`To buy with ${payer}`, list(payer))),
    groups.has("") && (payers.length > 0 ? folded : section)("New traits", list("")),
  ];
}

/**
 * @param {Advancement} app
 * @param {Sheet} sheet
 * @param {string} account
 */
function spending(app, sheet, account) {
  const boxes = [
    suggestingField("amount", `${account} spent`, [], "", { required: true, inputMode: "decimal" }),
    suggestingField("reason", "What for", [], "", { required: true }),
  ];
  /** @param {FormData} data */
  const spend = (data) =>
    app.act({ action: "charge", fields: { ...filled(data), character: sheet.id, account } }, sheet);
  const title = `Spend ${account}`;
  return folded(title, form(title, spend, html("div.hardwon-fields", ...boxes), html("button", "Spend")));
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
function switches(sheet) {
  const actors = game.actors.contents.filter((actor) => actor.isOwner && characterOf(actor.id) === sheet.id);
  return (actors.length > 0 ? rollSwitches() : []).map(({ name, label }) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => actors.forEach((actor) => actor.setFlag("hardwon", name, target.checked));
    return tick(name, label, { defaultChecked: actors.some((actor) => actor.flags.hardwon?.[name]), onchange });
  });
}
