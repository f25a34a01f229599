// From what Foundry calls a roll to the trait that Hardwon is told of. Nothing here guesses.

/**
 * @param {string} one
 * @param {string} other
 */
export function sameName(one, other) {
  return one.trim().localeCompare(other.trim(), "en", { sensitivity: "accent" }) === 0;
}

/**
 * What the GM's answer about a roll is kept under. One answer does for a weapon's swing and its thrust, but a throw
 * or a kick may take another skill.
 * @param {Rolled} roll
 */
export function aliasKey(roll) {
  const name = /^(swing|swung|thrust)$/i.test(roll.usage ?? "") ? roll.name : fullName(roll);
  return { actor: roll.attribute ? null : roll.actor, name };
}

/** @param {Rolled} roll */
export function fullName({ name, usage }) {
  return usage ? `${name} (${usage})` : name;
}

/**
 * @param {Omit<Alias, "trait">} one
 * @param {Omit<Alias, "trait">} other
 */
export function sameKey(one, other) {
  return one.actor === other.actor && sameName(one.name, other.name);
}

/**
 * Without an alias the name goes as it is. Hardwon knows a weapon's skill from the GCS sheet, or refuses the name.
 * @param {Rolled} roll
 * @param {Alias[]} aliases
 * @returns {string | null} Null if such rolls are left out.
 */
export function traitOf(roll, aliases) {
  const alias = aliases.find((each) => sameKey(each, aliasKey(roll)));
  return alias ? alias.trait : fullName(roll);
}
