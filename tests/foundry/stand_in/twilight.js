// Rolls as the Twilight: 2000 system 14.0 makes them, in Swedish. The speaker is never the actor that rolls.

game.translations = {
  "T2K4E.SkillNames.recon": "Spaning",
  "T2K4E.SkillNames.rangedCombat": "Skjutvapen",
  "T2K4E.AttributeNames.str": "Styrka",
  "T2K4E.Dialog.CuF.CoolnessUnderFire": "Kyla under eld",
};
CONFIG.T2K4E = {
  skills: Object.fromEntries(
    ["none", "recon", "rangedCombat"].map((key) => [
      key,
      `T2K4E.SkillNames.${key}`,
    ]),
  ),
  attributes: { str: "T2K4E.AttributeNames.str" },
};

CONFIG.Roll = class extends foundry.dice.Roll {
  get successCount() {
    return [...this.base, ...this.ammo].filter((face) => face >= 6).length;
  }
  get baseSuccessQty() {
    return this.base.filter((face) => face >= 6).length;
  }
};

let nextDice;

function post(dice, options) {
  const data = {
    speaker: { actor: "someone-else" },
    content: dice.options.name,
  };
  return Object.assign(new CONFIG.Roll(), dice).toMessage(data, options);
}

game.t2k4e = {
  roller: class {
    static taskCheck({ title, actor, item, rollMode = "publicroll" }) {
      return post(
        {
          ...nextDice,
          options: {
            name: title,
            maxPush: 1,
            actorId: actor?.id,
            itemId: item?.id,
          },
        },
        { rollMode },
      );
    }
    static async cufCheck({ actor }) {
      return (
        actor &&
        this.taskCheck({
          title: game.i18n.localize("T2K4E.Dialog.CuF.CoolnessUnderFire"),
        })
      );
    }
  },
};

globalThis.play = {
  async roll({ actor: id, title, item, base, ammo = [], mode }) {
    nextDice = { base, ammo };
    const actor = game.actors.get(id);
    const { roller } = game.t2k4e;
    const rolling = title
      ? roller.taskCheck({
          title,
          actor,
          item: actor.items.get(item),
          rollMode: mode,
        })
      : roller.cufCheck({ actor });
    return (await rolling).id;
  },
  /** The old message goes, and the new one is public whatever the old one was. */
  async push({ message: id, base }) {
    const message = game.messages.get(id);
    const roll = { ...JSON.parse(JSON.stringify(message.rolls[0])), base };
    message.delete();
    return (await post(roll)).id;
  },
};
