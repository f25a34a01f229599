// Where the module meets Foundry's hooks.

import { showBanner } from "./banner.js";
import { Courier } from "./courier.js";
import { addFooter } from "./footer.js";
import { button } from "./html.js";
import { answerQuestions } from "./relay.js";
import { stampRoll } from "./rolls.js";
import { watchImports } from "./systems/gurps-import.js";
import { nameCoolnessRollers, noteRollModes } from "./systems/twilight.js";
import { registerSettings } from "./table.js";
import { Advancement } from "./window/advancement.js";

const courier = new Courier(show);
/** @type {Advancement | undefined} */
let advancement;

/** @param {string} [tab] */
function open(tab) {
  advancement ??= new Advancement(courier);
  advancement.open(tab);
}

function show() {
  showBanner(courier.trouble, open);
  advancement?.refresh();
}

function review() {
  courier.review();
  show();
}

Hooks.once("init", () => {
  registerSettings(review, show);
  answerQuestions();
});

Hooks.once("ready", () => {
  if (game.system.id === "gurps") watchImports();
  if (game.system.id === "t2k4e") {
    nameCoolnessRollers();
    noteRollModes();
  }
  // Another tab has changed the connection or the outbox.
  window.addEventListener("storage", ({ key }) => key?.startsWith("hardwon.") && review());
  Hooks.on("userConnected", show);
  review();
});

Hooks.on("preCreateChatMessage", (message, _data, options) => stampRoll(message, { ...options }));
Hooks.on("createChatMessage", (message) => courier.collect(message));
Hooks.on("updateChatMessage", (message) => courier.collect(message));
Hooks.on("renderChatMessageHTML", (message, element) => addFooter(message, element, open));
Hooks.on("updateActor", (_actor, changes) => void (changes.flags?.hardwon && show()));

Hooks.on("renderActorDirectory", (_directory, element) => {
  if (element.querySelector("#hardwon-open")) return;
  element.querySelector(".header-actions")?.append(button("Advancement", () => open(), { id: "hardwon-open" }));
});

Hooks.on("getSceneControlButtons", (controls) => {
  const { tools } = controls.tokens;
  const order = Object.keys(tools).length;
  tools.hardwon = {
    name: "hardwon",
    title: "Advancement",
    icon: "fa-solid fa-stairs",
    order,
    button: true,
    onChange: () => open(),
  };
});
