// Which sessions are open. The keeper's browser copies that into a world setting, where every roller can read it.

import { table } from "./table.js";

/** @import { Server } from "./server.js" */

export const seating = () => game.settings.get("hardwon", "seating");

/**
 * The open tables, and the one that this world plays at: the GM's choice, or else their own, or else the main one.
 * @param {Server} hardwon
 */
export async function openTables(hardwon) {
  const tables = await hardwon.get("tables");
  const ours =
    tables.find(({ session }) => session === table().session) ??
    tables.find(({ started_by_you }) => started_by_you) ??
    tables.find(({ table }) => table === "main");
  return { tables, ours };
}

/** @param {Server} hardwon */
export async function updateSeating(hardwon) {
  const { tables, ours } = await openTables(hardwon);
  const seats = tables.flatMap(({ session, seated }) => Object.keys(seated).map((id) => [id, session]));
  const fresh = { table: ours?.table ?? null, sessions: Object.fromEntries(seats) };
  if (JSON.stringify(fresh) !== JSON.stringify(seating())) await game.settings.set("hardwon", "seating", fresh);
}
