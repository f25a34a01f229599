// The price of each way to learn a trait. The GM starts a course here, and a player asks for one.

import { button, html } from "../html.js";
import { ask } from "../relay.js";
import { server } from "../table.js";
import { asAllowed } from "./actions.js";
import { controls, drawable, valuesOf } from "./declared.js";
import { form, section } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function trainingTab(app) {
  const [{ sheet, menu, isMine }, actions, training] = await Promise.all([
    app.chosen(),
    ask("actions"),
    ask("training"),
  ]);
  const train = actions.find(({ action }) => action === training?.action);
  if (!training || !train) throw new Error("This game has no training.");
  /** @param {Quote} quote */
  const take = ({ action, fields }) =>
    app.attempt(async () => app.recorder.propose(await asAllowed({ action, fields }), sheet));
  const [purchases, prices] = await Promise.all([
    ask("options", { character: sheet.id }),
    app.pricing &&
      ask("quote", { ...app.pricing, character: sheet.id }).then(
        (quotes) => priceList(quotes, isMine ? take : undefined),
        (error) => html("p.hardwon-warning", error.message),
      ),
  ]);
  const fields = drawable(train, ["character", ...training.varied]);
  const context = { names: { trait: purchases.map(({ trait }) => trait) }, values: app.pricing ?? {} };
  return [
    menu,
    form(
      "training",
      (data) => app.attempt(async () => void (app.pricing = valuesOf(fields, data))),
      ...controls(train, fields, context, ({ name }) => !training.main_fields.includes(name)),
      html("button", "Show prices"),
    ),
    prices,
  ];
}

/**
 * @param {Quote[]} quotes
 * @param {(quote: Quote) => unknown} [take]
 */
function priceList(quotes, take) {
  const words = server() ? "Start" : "Ask for it";
  /** @param {Quote} quote */
  const row = (quote) => {
    const { way, tables, reasons } = quote;
    const terms = tables
      .flatMap(({ rows }) => rows)
      .map(({ label, value, note }) => `${label}: ${value}${note && ` (${note})`}`);
    const lines = [...terms, ...reasons.map(({ message }) => message)].map((line) => html("small", line));
    const isOpen = reasons.length === 0;
    return html(
      isOpen ? "li" : "li.hardwon-closed",
      html("div", html("b", way), ...lines),
      isOpen && take && button(words, () => take(quote), { ariaLabel: `${words}: ${way}` }),
    );
  };
  const sorted = quotes.toSorted((one, other) => Math.sign(one.reasons.length) - Math.sign(other.reasons.length));
  return section("Ways to learn it", html("ul", ...sorted.map(row)));
}
