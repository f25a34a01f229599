// The GM's actions for characters, such as an award. A GM records them, and a player asks for them.

import { button, html } from "../html.js";
import { ask } from "../relay.js";
import { openTables } from "../sessions.js";
import { connection, server } from "../table.js";
import { controls, drawable, valuesOf } from "./declared.js";
import { field, form, section, select, usualTicks } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/**
 * A GM's action as this user may send it. At a table without a GM, everyone may.
 * @param {Step} step
 * @returns {Promise<Step>}
 */
export async function asAllowed(step) {
  return server() || (await ask("me")).gm ? step : { action: "ask", fields: { ...step } };
}

/** @param {Advancement} app */
export async function actionsTab(app) {
  const [{ sheet, menu, roster, isMine }, actions, training, tables] = await Promise.all([
    app.chosen(),
    ask("actions"),
    ask("training"),
    ask("tables"),
  ]);
  if (!isMine) return [menu, html("p", `${sheet.name} is not yours to ask for.`)];
  const isGM = Boolean(server());
  const offered = actions.filter(
    ({ action, useful, askable }) =>
      useful && action !== training?.action && (askable || (isGM && training?.course_actions.includes(action))),
  );
  const action = offered.find((each) => each.action === app.action) ?? offered[0];
  const picker = select("", Object.fromEntries(offered.map((each) => [each.action, each.title])), action.action);
  picker.onchange = () => app.attempt(async () => void (app.action = picker.value));

  const own = { character: sheet.id, ...(!isGM && { characters: [sheet.id] }) };
  const given = Object.entries(own).filter(([name]) => action.fields.some((each) => each.name === name));
  const fields = drawable(action, Object.keys(own));
  const ours = isGM ? (await openTables(app.hardwon)).ours : undefined;
  const context = {
    roster,
    names: { trait: Object.keys(sheet.traits), table: tables.map(({ table }) => table) },
    values: { characters: ours ? Object.keys(ours.seated) : usualTicks(roster) },
  };
  /** @param {FormData} data */
  const review = async (data) => {
    const step = { action: action.action, fields: { ...Object.fromEntries(given), ...valuesOf(fields, data) } };
    return app.recorder.propose(await asAllowed(step), sheet);
  };
  return [
    html("div.hardwon-fields", field("Action", picker), given.length > 0 && field("For", menu)),
    form(
      action.action,
      (data) => app.attempt(() => review(data)),
      html("small", action.help),
      ...controls(action, fields, context),
      html("button", "Review"),
    ),
    await requests(app, sheet),
  ];
}

/**
 * A player can take back their own. The GM settles them on the desk, which shows all that each would bring.
 * @param {Advancement} app
 * @param {Sheet} sheet
 */
async function requests(app, sheet) {
  const desk = connection();
  const all = await (desk ? app.hardwon.get("requests") : ask("requests", {}, sheet.player));
  /** @param {LogEntry} request */
  const row = ({ entry, text }) => {
    const withdraw = () => app.act({ action: "withdraw", fields: { entry } }, sheet);
    return html("li", html("div", text), !desk && button("Withdraw", withdraw, { ariaLabel: `Withdraw: ${text}` }));
  };
  const rows = all.filter(({ by }) => desk || by === sheet.player).map(row);
  const link = desk && { href: `${desk.url}/c/${desk.campaign}/desk`, target: "_blank", rel: "noreferrer" };
  return (
    rows.length > 0 &&
    section("Waiting for the GM", html("ul", ...rows), link && html("a", link, "Settle them on Hardwon's desk"))
  );
}
