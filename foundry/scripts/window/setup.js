// The GM connects Hardwon, links actors to characters, and keeps the table's aliases.

import { button, html } from "../html.js";
import { recordsRolls } from "../rolls.js";
import {
  changeTable,
  characterOf,
  connect,
  connection,
  forget,
  isKeeper,
  keepConnection,
  remember,
  table,
} from "../table.js";
import { field, filled, form, section, select } from "./forms.js";

/** @import { Advancement } from "./advancement.js" */

/** @param {Advancement} app */
export async function setupTab(app) {
  const url = connection()?.url;
  if (!url) return [section("Connect Hardwon", connectForm(app))];
  const leave = html(
    "div.hardwon-row",
    button("Disconnect", () => app.attempt(() => keepConnection(null))),
  );
  if (!isKeeper())
    leave.append(
      button("Send rolls from this browser", () => app.attempt(() => changeTable({ keeper: game.user.id }))),
    );
  try {
    const [me, roster] = await Promise.all([app.hardwon.get("me"), app.hardwon.get("roster")]);
    const open = html("a", { href: url, target: "_blank", rel: "noreferrer" }, url);
    return [
      section("Connection", html("p", `${me.campaign.name}, as ${me.name}, at `, open), leave),
      section("Who is who", ...linkMenus(app, roster)),
      recordsRolls() && section("Aliases", aliasList(app), aliasForm(app)),
    ];
  } catch (error) {
    return [section("Connection", html("p.hardwon-warning", /** @type {Error} */ (error).message), leave)];
  }
}

/** @param {Advancement} app */
function connectForm(app) {
  return form(
    "connect",
    (data) => app.attempt(() => connect(filled(data).link ?? "")),
    html("p", "Paste a GM's invitation link, as Hardwon makes under Connect Foundry. It stays in this browser."),
    field("Invitation link", html("input", { type: "password", name: "link", required: true })),
    html("button", "Connect"),
  );
}

/**
 * @param {Advancement} app
 * @param {RosterRow[]} roster
 */
function linkMenus(app, roster) {
  const characters = { "": "Not linked", ...Object.fromEntries(roster.map(({ id, name }) => [id, name])) };
  const actors = game.actors.contents.filter((actor) => actor.hasPlayerOwner || characterOf(actor.id));
  if (actors.length === 0) return [html("p", "No actor is owned by a player yet.")];
  return actors.map(({ id, name }) => {
    const menu = select(`link ${id}`, characters, characterOf(id));
    menu.onchange = () => {
      const others = table().links.filter((link) => link.actor !== id);
      app.attempt(() =>
        changeTable({ links: menu.value ? [...others, { actor: id, character: menu.value }] : others }),
      );
    };
    return html("label.hardwon-row", html("span", name), menu);
  });
}

/** @param {Advancement} app */
function aliasList(app) {
  const rows = table().aliases.map((alias) =>
    html(
      "li",
      html(
        "div",
        html("b", alias.name),
        alias.trait ? ` counts for ${alias.trait}` : " is left out",
        html("small", game.actors.get(alias.actor ?? "")?.name),
      ),
      button("Forget", () => app.attempt(() => forget(alias)), { ariaLabel: `Forget ${alias.name}` }),
    ),
  );
  return html("ul", ...rows);
}

/** @param {Advancement} app */
function aliasForm(app) {
  /** @param {FormData} data */
  const add = (data) => {
    const { called, trait } = filled(data);
    return remember({ actor: null, name: called, trait });
  };
  /** @param {Fields} properties */
  const input = (properties) => html("input", { type: "text", required: true, pattern: ".*\\S.*", ...properties });
  return form(
    "alias",
    (data) => app.attempt(() => add(data)),
    html(
      "div.hardwon-fields",
      field("Foundry's attribute", input({ name: "called" })),
      field("Hardwon's", input({ name: "trait" })),
    ),
    html("button", "Add the alias"),
  );
}
