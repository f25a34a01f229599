import assert from "node:assert/strict";
import { test } from "node:test";

import { whatWasRolled } from "../scripts/systems/gurps.js";

const skill = (name, more) => ({ type: "skill-spell", name, ...more });
const attribute = (name, more) => ({ type: "attribute", name, path: `attributes.${name}.value`, ...more });
const chain = (first, ...rest) => ({ ...first, next: rest.length > 0 ? chain(...rest) : undefined });
const rows = ["Broadsword", "Shortsword", "Guns/TL8 (Pistol)", "[/anim fire] Ignite Fire"];
const onSheet = ({ name }) => rows.find((row) => row.includes(name));
const named = (thing, action) => whatWasRolled(thing, action, onSheet).name;

test("a skill is the row that the typed name found, without its tech level or formulas", () => {
  assert.equal(named("Broad", skill("Broad")), "Broadsword");
  assert.equal(named("Guns", skill("Guns")), "Guns (Pistol)");
  assert.equal(named("Ignite Fire", skill("Ignite Fire")), "Ignite Fire");
});

test("a roll against a typed level finds no row", () => {
  assert.equal(named("Short", skill("Short", { target: 9 })), "Short");
});

test("attacks, parries and blocks name the weapon and its use", () => {
  const thrown = { type: "attack", name: "Knife (Large) (Thrown)", isRanged: true, isMelee: false };
  assert.deepEqual(whatWasRolled("Knife (Large)", thrown, onSheet), {
    name: "Knife (Large)",
    usage: "Thrown",
  });
  const parry = { type: "weapon-parry", name: "Sabre", isMelee: true };
  assert.deepEqual(whatWasRolled("Sabre", parry, onSheet), { name: "Sabre", usage: undefined });
  assert.equal(named("PARRY", attribute("PARRY", { path: "equippedparry", melee: "Sabre" })), "Sabre");
});

test("an attribute has one name in every language", () => {
  const action = attribute("FORCE", { path: "attributes.ST.value" });
  assert.deepEqual(whatWasRolled("Force", action, onSheet), { name: "ST", attribute: true });
});

test("a bare Parry is the actor's own affair, and self-control the table's", () => {
  assert.equal(whatWasRolled("PARRY", attribute("PARRY", { path: "equippedparry" }), onSheet).attribute, false);
  assert.deepEqual(whatWasRolled("Greed", { type: "controlroll" }, onSheet), { name: "Self-control", attribute: true });
});

test("a penalized winner of a best-of chain is the skill at default", () => {
  const dx = attribute("DX", { mod: "-5" });
  assert.equal(named("DX", chain(skill("Stealth"), dx)), "Stealth");
  assert.equal(named("DX", chain(dx, skill("Stealth", { mod: "-1" }))), "Stealth");
  assert.equal(named("Shortsword", chain(skill("Rapier"), skill("Shortsword", { mod: "-3" }), dx)), "Rapier");
});

test("any other winner is itself", () => {
  assert.equal(named("DX", chain(skill("Acrobatics"), attribute("DX"))), "DX");
  assert.equal(named("DX", attribute("DX", { mod: "-5" })), "DX");
  assert.equal(named("Jumping", chain(skill("Acrobatics"), skill("Jumping"))), "Jumping");
});

test("a chain that doesn't tell which skill was meant names them all", () => {
  const either = chain(skill("Stealth"), skill("Camouflage"), attribute("IQ", { mod: "-5" }));
  assert.equal(named("IQ", either), "Stealth or Camouflage");
});

test("without a formula there is only the name on the dice", () => {
  assert.equal(named("Stealth", undefined), "Stealth");
  assert.equal(named("", undefined), "An unnamed roll");
});
