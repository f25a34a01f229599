// The GM starts a session, seats latecomers, and chooses which table this world plays at.

import { html } from "../html.js";
import { recordsRolls } from "../rolls.js";
import { openTables, updateSeating } from "../sessions.js";
import { changeTable, characterOf } from "../table.js";
import { controls, drawable, valuesOf } from "./declared.js";
import { field, folded, form, section, select, usualTicks } from "./forms.js";
import { endForm } from "./session-end.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function sessionTab(app) {
  const { hardwon } = app;
  const [{ tables, ours }, roster, actions] = await Promise.all([
    openTables(hardwon),
    hardwon.get("roster"),
    hardwon.get("actions"),
  ]);
  const unseated = roster.filter(({ id }) => !tables.some(({ seated }) => id in seated));
  const start = /** @type {ActionView} */ (actions.find(({ action }) => action === "start-session"));
  const starting = startForm(app, start, unseated, tables.length > 0, usualTicks(roster));
  return [
    unlinkedWarning(),
    tables.some((each) => each !== ours) && tableMenu(app, tables, ours),
    ours
      ? section(
          nameOf(ours),
          html("p", `Here: ${Object.values(ours.seated).join(", ") || "nobody"}`),
          unseated.length > 0 && latecomerForm(app, ours, unseated),
          await endForm(app, ours),
        )
      : section(tables.length > 0 ? "Start your own table" : "No session is open", starting),
    ours && !ours.started_by_you && unseated.length > 0 && folded("Start your own table", starting),
  ];
}

/** @param {OpenTable} open */
function nameOf({ session, title, table }) {
  return `Session ${session}${table === "main" ? "" : ` at ${table}`}${title ? `: ${title}` : ""}`;
}

function unlinkedWarning() {
  const unlinked = game.actors.contents.filter((actor) => actor.hasPlayerOwner && !characterOf(actor.id));
  const names = unlinked.map((actor) => actor.name).join(", ");
  const warning = `Not linked under Setup, so their rolls aren't recorded: ${names}`;
  return recordsRolls() && unlinked.length > 0 && html("p.hardwon-warning", warning);
}

/**
 * @param {Advancement} app
 * @param {OpenTable[]} tables
 * @param {OpenTable} [ours]
 */
function tableMenu(app, tables, ours) {
  const choices = Object.fromEntries(tables.map((each) => [each.session, `${nameOf(each)} (${each.gm})`]));
  const menu = select("", ours ? choices : { ...choices, "": "None of these" }, String(ours?.session ?? ""));
  menu.onchange = () =>
    app.attempt(async () => {
      await changeTable({ session: Number(menu.value) });
      await updateSeating(app.hardwon);
    });
  return field("This world plays", menu);
}

/**
 * @param {Advancement} app
 * @param {ActionView} start
 * @param {RosterRow[]} roster
 * @param {boolean} isShared Other tables are playing, so this one needs a name.
 * @param {string[]} present
 */
function startForm(app, start, roster, isShared, present) {
  const fields = drawable(start, []);
  /** @param {FormData} data */
  const begin = async (data) => {
    await changeTable({ session: 0 });
    return app.recorder.begin({ action: start.action, fields: valuesOf(fields, data) });
  };
  return form(
    "start",
    (data) => app.attempt(() => begin(data)),
    ...controls(
      start,
      fields,
      { roster, values: { present } },
      ({ rare, name }) => rare && !(isShared && name === "table"),
    ),
    html("button", "Start the session"),
  );
}

/**
 * Joining may cost a new character its unspent points, so it is reviewed.
 * @param {Advancement} app
 * @param {OpenTable} ours
 * @param {RosterRow[]} unseated
 */
function latecomerForm(app, { table }, unseated) {
  const menu = select("character", Object.fromEntries(unseated.map(({ id, name }) => [id, name])));
  menu.ariaLabel = "Latecomer";
  return form(
    "attend",
    (data) => app.propose({ action: "attend", fields: { character: data.get("character"), table } }),
    html("div.hardwon-row", menu, html("button", "Joins the session")),
  );
}
