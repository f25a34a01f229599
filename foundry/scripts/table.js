// The module's settings. Every client can read the world's, so the token is kept in the GM's browser alone.

import { openInvitation, Server } from "./server.js";
import { sameKey, sameName } from "./placing.js";

/**
 * @param {() => void} onSetUp The connection, the links or the aliases have changed.
 * @param {() => void} onEntry The campaign has a new entry.
 */
export function registerSettings(onSetUp, onEntry) {
  const hidden = { config: false, type: Object, onChange: onSetUp };
  const unconnected = { campaign: "", keeper: "", links: [], aliases: [] };
  game.settings.register("hardwon", "connections", { ...hidden, scope: "client", default: {} });
  game.settings.register("hardwon", "table", { ...hidden, scope: "world", default: unconnected });
  const unseated = { table: null, sessions: {} };
  game.settings.register("hardwon", "seating", { config: false, type: Object, scope: "world", default: unseated });
  game.settings.register("hardwon", "announced", {
    config: false,
    type: Number,
    scope: "world",
    default: 0,
    onChange: onEntry,
  });
}

export function table() {
  return game.settings.get("hardwon", "table");
}

/** @param {Partial<Table>} changes */
export function changeTable(changes) {
  return game.settings.set("hardwon", "table", { ...table(), ...changes });
}

/** This browser's connection, if its user is a GM who has made one. */
export function connection() {
  const kept = game.settings.get("hardwon", "connections")[game.world.id];
  return game.user.isGM && kept?.campaign === table().campaign ? kept : null;
}

export function server() {
  const open = connection();
  return open && new Server(open);
}

export function isKeeper() {
  return table().keeper === game.user.id;
}

/** @param {string} link A GM's invitation. */
export async function connect(link) {
  const opened = await openInvitation(link);
  if (opened.campaign !== table().campaign) {
    const hardwon = new Server(opened);
    const [me, roster] = await Promise.all([hardwon.get("me"), hardwon.get("roster")]);
    const links = game.actors.contents.flatMap((actor) =>
      roster.filter(({ name }) => sameName(name, actor.name)).map(({ id }) => ({ actor: actor.id, character: id })),
    );
    await game.settings.set("hardwon", "announced", me.latest_entry);
    await changeTable({ campaign: opened.campaign, links, aliases: [], session: 0 });
  }
  await keepConnection(opened);
  await changeTable({ keeper: game.user.id });
}

/** @param {Connection | null} kept */
export function keepConnection(kept) {
  // A browser's settings are shared by all the worlds at one address.
  return game.settings.set("hardwon", "connections", {
    ...game.settings.get("hardwon", "connections"),
    [game.world.id]: kept,
  });
}

/**
 * The id of the character that an actor is linked to.
 * @param {string | null | undefined} actor
 */
export function characterOf(actor) {
  return table().links.find((link) => link.actor === actor)?.character;
}

/**
 * What we have noted on a message. Its entry number means nothing once the world is connected to another campaign.
 * @param {ChatMessage | undefined} message
 * @returns {MessageFlags}
 */
export function flagsOf(message) {
  return message?.flags.hardwon?.campaign === table().campaign ? message.flags.hardwon : {};
}

/** @param {Alias} alias */
export function remember(alias) {
  return changeTable({ aliases: [...without(alias), alias] });
}

/** @param {Omit<Alias, "trait">} alias */
export function forget(alias) {
  return changeTable({ aliases: without(alias) });
}

/** @param {Omit<Alias, "trait">} alias */
function without(alias) {
  return table().aliases.filter((other) => !sameKey(other, alias));
}
