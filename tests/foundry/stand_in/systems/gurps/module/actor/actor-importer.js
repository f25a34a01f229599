// Game Aid's importer, where Game Aid keeps it.

export class ActorImporter {
  constructor(actor) {
    this.actor = actor;
  }
  importActorFromExternalProgram(text, name) {
    return name.endsWith(".gcs")
      ? this.importActorFromGCS(text, name)
      : this.#commit();
  }
  importActorFromGCS() {
    return this.#commit();
  }
  async #commit() {
    await this.actor.update({ system: { lastImport: String(Date.now()) } });
    return true;
  }
}
