// GURPS Game Aid. Its messages hold only dice and HTML, but it notes each roll just before it posts it.

/** @type {{name: "coached", label: string}[]} */
export const SWITCHES = [{ name: "coached", label: "A trainer coaches the rolls" }];

const WEAPON_USES = ["attack", "weapon-parry", "weapon-block"];

/**
 * @param {ChatMessage} message
 * @returns {Rolled | null}
 */
export function readGurps(message) {
  const actor = game.actors.get(message.speaker.actor ?? "");
  const [roll] = message.rolls;
  const verdict = new DOMParser()
    .parseFromString(message.content, "text/html")
    .querySelector(".roll-detail :is(.success, .failure)");
  if (!actor || !verdict) return null; // damage, or dice against no target
  const outcome = verdict.classList.contains("success") ? "success" : "failure";
  const flavor = roll.dice[0]?.flavor ?? "";
  const noted = GURPS.lastTargetedRolls[actor.id];
  const isThisRoll =
    noted?.fromUser === game.user.id &&
    noted.rtotal === roll.total &&
    noted.thing.replace(/[[\]]/g, "").trim() === flavor;
  const formula = isThisRoll && noted.chatthing?.match(/@\w+@(.*)\]$/s)?.[1];
  const action = formula ? GURPS.parselink(formula).action : undefined;
  /** @param {OnTheFly} skill */
  const onSheet = (skill) =>
    GURPS.findSkillSpell(actor.system, skill.name ?? "", skill.isSkillOnly, skill.isSpellOnly)?.name;
  return { actor: actor.id, outcome, ...whatWasRolled(flavor, action, onSheet) };
}

/**
 * @param {string} thing The name on the dice.
 * @param {OnTheFly | undefined} action The formula that asked for the roll, if it is known.
 * @param {(skill: OnTheFly) => string | undefined} onSheet The row that a typed name or pattern finds.
 * @returns {Omit<Rolled, "actor" | "outcome">}
 */
export function whatWasRolled(thing, action, onSheet) {
  if (action && WEAPON_USES.includes(action.type)) {
    const usage = action.name?.slice(thing.length).match(/^ \((.+)\)$/)?.[1];
    return { name: thing, usage };
  }
  if (action?.type === "controlroll") return { name: "Self-control", attribute: true };
  const [meant, ...rivals] = action ? meantBy(alternatives(action), thing) : [];
  // Hardwon knows no trait by such a name, so the GM is asked.
  if (rivals.length > 0) return { name: [meant, ...rivals].map((each) => each.name).join(" or ") };
  if (meant?.type === "skill-spell") return { name: plain((!meant.target && onSheet(meant)) || meant.name || thing) };
  if (meant?.type !== "attribute") return { name: thing || "An unnamed roll" };
  if (meant.melee) return { name: meant.melee }; // as in "Parry:Sabre"
  // The path is the same in every language. A bare Parry or Block is made with whatever this actor holds.
  const name = meant.path?.match(/^attributes\.(\w+)/)?.[1] ?? meant.name ?? thing;
  return { name, attribute: !meant.path?.startsWith("equipped") };
}

/**
 * @param {OnTheFly} action
 * @returns {OnTheFly[]}
 */
function alternatives(action) {
  return [action, ...(action.next ? alternatives(action.next) : [])];
}

/**
 * Game Aid rolls the best of "S:Stealth|DX-5". If a penalized alternative wins, that is Stealth at default.
 * @param {OnTheFly[]} chain
 * @param {string} thing
 * @returns {OnTheFly[]} More than one if the formula doesn't tell.
 */
function meantBy(chain, thing) {
  const winner = chain.length === 1 ? chain[0] : chain.find((each) => each.name === thing);
  if (!winner) return chain;
  /** @param {OnTheFly} each */
  const penalty = (each) => Math.max(0, -Number(each.mod) || 0);
  const skills = chain.filter((each) => each.type === "skill-spell" && penalty(each) < penalty(winner));
  const least = Math.min(...skills.map(penalty));
  return skills.length > 0 ? skills.filter((each) => penalty(each) === least) : [winner];
}

/**
 * A row's name may hold a tech level and formulas in brackets, and Hardwon's has neither.
 * @param {string} name
 */
function plain(name) {
  return name
    .replace(/\[[^\]]*\]|\/TL[^\s(]*/g, "")
    .replace(/ +/g, " ")
    .trim();
}
