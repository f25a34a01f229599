// Importing a linked actor again. Hardwon gets the GCS file itself, since the actor keeps too little of it:
// no difficulties, no weapon's skill, and none of a table's own attributes.

import { whisper } from "../chat.js";
import { characterOf } from "../table.js";

const IMPORTER = "systems/gurps/module/actor/actor-importer.js";

/** The actors whose file is in our hands. */
const importing = new Set();

export async function watchImports() {
  Hooks.on("preUpdateActor", (actor, changes) => {
    const [before, after] = [actor, changes].map((data) => foundry.utils.getProperty(data, "system.lastImport"));
    if (after && after !== before && characterOf(actor.id) && !importing.has(actor.id)) {
      whisper([
        `${actor.name} was imported again, but Hardwon didn't get the file. Upload the GCS file on its page in Hardwon.`,
      ]);
    }
  });

  // Game Aid has no hook for this. Its 1.0 moves the importer, and leaves no sign of an import on the actor.
  const importer = await import(foundry.utils.getRoute(IMPORTER)).then(
    (found) => found.ActorImporter?.prototype,
    () => undefined,
  );
  const importFile = importer?.importActorFromGCS;
  if (!importFile) return warnOfNoImports();
  /**
   * @this {{actor: Actor}}
   * @param {string} text
   * @param {unknown[]} rest
   */
  importer.importActorFromGCS = async function (text, ...rest) {
    const actor = this.actor.id;
    importing.add(actor);
    const succeeded = await importFile.call(this, text, ...rest).finally(() => importing.delete(actor));
    if (succeeded && actor && characterOf(actor)) {
      const flags = { sheet: { actor, text: withoutPortrait(text) } };
      await whisper([`${this.actor.name} was imported again. The file goes to Hardwon.`], { flags });
    }
    return succeeded;
  };
}

function warnOfNoImports() {
  const { version } = game.system;
  const warning =
    `With GURPS Game Aid ${version}, Hardwon doesn't get the file when an actor is imported again. ` +
    "Upload each new GCS file on the character's page in Hardwon too.";
  if (game.user.isGM) return whisper([warning], { once: `no imports in ${version}` });
}

/** @param {string} text */
function withoutPortrait(text) {
  const sheet = JSON.parse(text);
  return JSON.stringify({ ...sheet, profile: { ...sheet.profile, portrait: undefined } });
}
