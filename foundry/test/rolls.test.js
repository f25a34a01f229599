import assert from "node:assert/strict";
import { test } from "node:test";

import { traitOf } from "../scripts/placing.js";
import { stakes } from "../scripts/rolls.js";

const player = { id: "sam", isGM: false };
const gm = { id: "robin", isGM: true };

test("the roll mode says what is at stake and who may know, in Foundry 13's words and in 14's", () => {
  const modes = [
    ["public", [], { practice: false, audience: "table" }],
    ["gm", ["robin"], { practice: false, audience: "roller" }],
    ["blind", ["robin"], { practice: false, audience: "nobody" }],
    ["self", ["robin"], { practice: true, audience: "roller" }],
  ];
  for (const [mode, whisper, expected] of modes) {
    assert.deepEqual(stakes({ blind: false, whisper }, { rollMode: `${mode}roll` }, gm), expected);
    assert.deepEqual(stakes({ blind: false, whisper }, { messageMode: mode }, gm), expected);
  }
});

test("without a mode, only a player's whisper to themselves is a Self Roll", () => {
  assert.equal(stakes({ blind: false, whisper: ["sam"] }, {}, player).practice, true);
  assert.equal(stakes({ blind: false, whisper: ["robin"] }, {}, gm).practice, false);
  assert.equal(stakes({ blind: false, whisper: ["sam"] }, { rollMode: "publicroll" }, player).practice, false);
});

test("an alias is one actor's, or for an attribute the whole table's", () => {
  const aliases = [
    { actor: "aldo", name: "knife", trait: "Main-Gauche" },
    { actor: null, name: "Per", trait: "PR" },
    { actor: null, name: "Dodge", trait: null },
  ];
  assert.equal(traitOf({ actor: "aldo", name: "Knife", usage: "Swing" }, aliases), "Main-Gauche");
  assert.equal(traitOf({ actor: "wren", name: "Knife", usage: "Swing" }, aliases), "Knife (Swing)");
  assert.equal(traitOf({ actor: "aldo", name: "Knife", usage: "Thrown" }, aliases), "Knife (Thrown)");
  assert.equal(traitOf({ actor: "wren", name: "PER", attribute: true }, aliases), "PR");
  assert.equal(traitOf({ actor: "wren", name: "DODGE", attribute: true }, aliases), null);
});
