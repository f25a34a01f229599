// A player's own answers and dice for the session's end.

import { html } from "../html.js";
import { ask } from "../relay.js";
import { server } from "../table.js";
import { dieField, folded, form, section, ticks } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

const TITLE = "Your part in the session's end";

/** @param {Part} part */
export function isDone({ due, answers, questions }) {
  return due.length === 0 && (answers !== null || Object.keys(questions).length === 0);
}

/** @param {Part} part */
export function rolledIn({ dice }) {
  const totals = Object.entries(dice).map(([purpose, total]) => `${total} for ${purpose}`);
  return totals.length > 0 && `Rolled ${totals.join(", ")}`;
}

/**
 * It is folded away until the GM asks for it. A GM answers on the form that ends the session.
 * @param {Advancement} app
 * @param {Sheet} sheet
 */
export async function ownPart(app, sheet) {
  const session = !server() && (await ask("tables")).find(({ seated }) => sheet.id in seated)?.session;
  if (!session) return null;
  const { asked, parts } = await ask("ending", { session }, sheet.player);
  const part = parts.find(({ id }) => id === sheet.id);
  if (!part) return null;
  const hasQuestions = Object.keys(part.questions).length > 0;

  /** @param {FormData} data */
  const send = (data) => {
    const typed = part.due.map(({ purpose }) => [purpose, Number(data.get(purpose))]).filter(([, total]) => total);
    const fields = {
      character: sheet.id,
      session,
      answers: hasQuestions ? data.getAll("answers") : undefined,
      dice: typed.length > 0 ? Object.fromEntries(typed) : undefined,
      roll: data.has("roll"),
    };
    return app.act({ action: "answer", fields }, sheet);
  };
  const isDue = part.due.length > 0;
  const body = form(
    "own part",
    send,
    hasQuestions && ticks("What can you answer with yes?", "answers", part.questions, part.answers ?? []),
    html("p", rolledIn(part)),
    isDue && html("div.hardwon-fields", ...part.due.map((die) => dieField(die.purpose, die))),
    html(
      "div.hardwon-row",
      (hasQuestions || isDue) && html("button", "Send to the GM"),
      isDue && html("button", { name: "roll", value: "yes" }, "Roll for me"),
    ),
    isDone(part) && html("small", "Nothing more is asked of you. The GM ends the session."),
  );
  return (asked ? section : folded)(TITLE, body);
}
