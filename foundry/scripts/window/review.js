// All that an action would do, to read before confirming it. It is previewed again whenever the window is drawn.

import { button, html } from "../html.js";
import { dieField, section } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function reviewView(app) {
  const { recorder } = app;
  const review = /** @type {Review} */ (recorder.review);
  const cancel = button("Cancel", () => app.attempt(async () => void (recorder.review = null)));
  let receipt;
  try {
    receipt = await recorder.preview(review.step, review.character);
  } catch (error) {
    return [html("p.hardwon-warning", `This can't be recorded now. ${/** @type {Error} */ (error).message}`), cancel];
  }
  const changes = receipt.changes.filter((change) => !change.minor);
  const confirm = () => app.attempt(() => recorder.confirm(review, receipt));
  return [
    receipt.digest !== review.seen &&
      html("p.hardwon-warning", "This has changed since you first saw it. Read it again before you confirm."),
    receipt.repeats && html("p.hardwon-warning", "You have asked for this already, and that request still waits."),
    section(receipt.text, ...receipt.news.map((line) => html("p", line))),
    changes.length > 0 && html("ul", ...changes.map(changeRow)),
    ...receipt.tables.map(({ title, rows }) => section(title, tableRows(rows))),
    ...receipt.findings.map(({ message }) => html("p.hardwon-warning", message)),
    receipt.status === "recorded" && dice(app, review, receipt),
    html("div.hardwon-row", button(receipt.status === "pending" ? "Ask the GM" : "Confirm", confirm), cancel),
  ];
}

/** @param {Change} change */
function changeRow({ character, label, before_text, after_text }) {
  const what = html("div", character && html("b", `${character} `), label);
  return html("li", what, html("div", `${before_text} → ${after_text}`));
}

/** @param {ReceiptTable["rows"]} rows */
function tableRows(rows) {
  const items = rows.map(({ label, value, note }) =>
    html("li", html("div", label, note && html("small", note)), html("div", value)),
  );
  return html("ul", ...items);
}

/**
 * A box for each die that is due. One total can make another die due, so each is previewed as it is typed.
 * @param {Advancement} app
 * @param {Review} review
 * @param {Receipt} receipt
 */
function dice(app, { step, character: actor }, { details }) {
  const typed = /** @type {Totals} */ (step.fields.dice ?? {});
  const boxes = (details.dice_due ?? []).map((die) => {
    const { character, purpose } = die;
    const box = dieField(`${character}'s ${purpose}`, die, details.dice?.[character]?.[purpose]);
    box.onchange = ({ target }) => {
      const own = { ...typed[character], [purpose]: Number(/** @type {HTMLInputElement} */ (target).value) };
      const kept = Object.fromEntries(Object.entries(own).filter(([, total]) => total));
      app.propose({ ...step, fields: { ...step.fields, dice: { ...typed, [character]: kept } } }, actor);
    };
    return box;
  });
  const hint = html("small", "Type what was rolled at the table. Hardwon rolls those that are left empty.");
  return boxes.length > 0 && section("Dice", html("div.hardwon-fields", ...boxes), hint);
}
