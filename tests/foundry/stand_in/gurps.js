// Rolls as GURPS Game Aid 0.18 makes them: a note in a global, then a message of dice and HTML with no flags.

// Game Aid 1.0 has no file at this address.
const { ActorImporter } =
  await import("/systems/gurps/module/actor/actor-importer.js").catch(
    () => ({}),
  );

const parsed = new Map();

globalThis.GURPS = {
  lastTargetedRolls: {},
  parselink: (formula) => ({ action: parsed.get(formula) }),
  findSkillSpell: (system, name) =>
    Object.values(system.skills ?? {}).find((row) => row.name.startsWith(name)),
};

globalThis.play = {
  /** `action` is what the system's parser makes of `formula`. */
  async roll({ actor, thing, formula, action, outcome, mode = "publicroll" }) {
    parsed.set(formula, action);
    const total = outcome === "failure" ? 15 : 9;
    const chatthing = `[@${actor}@${formula}]`;
    GURPS.lastTargetedRolls[actor] = {
      thing,
      chatthing,
      rtotal: total,
      failure: outcome === "failure",
      fromUser: game.user.id,
    };
    const content = `<div class="roll-message gga-chat-message">${thing} <span class="roll-value">${total}</span>
      <span class="roll-detail"><span class="${outcome}">${outcome === "failure" ? "Échec" : "Réussite"}</span></span></div>`;
    const rolls = [{ total, dice: [{ flavor: thing }] }];
    return (
      await ChatMessage.create(
        ChatMessage.applyRollMode({ speaker: { actor }, content, rolls }, mode),
        { rollMode: mode },
      )
    ).id;
  },
  async damage({ actor }) {
    const content =
      '<div class="roll-message gga-chat-message">Rolling 2d6</div>';
    return (
      await ChatMessage.create({
        speaker: { actor },
        content,
        rolls: [{ total: 15, dice: [{}] }],
      })
    ).id;
  },
  importFile: ({ actor, text, name }) =>
    new ActorImporter(game.actors.get(actor)).importActorFromExternalProgram(
      text,
      name,
    ),
};
