// What the module keeps. Messages and settings outlive a release, so these shapes may only gain optional fields.

/** What a game system's message says was rolled. */
interface Rolled {
  actor: string;
  name: string;
  /** The name means the same for every actor. */
  attribute?: boolean;
  /** How the weapon was used, as in Swing or Thrown. */
  usage?: string;
  outcome: "success" | "failure";
}

/** A roll as its roller's browser stamped it. `outcome` is that of the first throw, before any push. */
interface Stamp extends Rolled {
  key: string;
  practice: boolean;
  coached: boolean;
  /** Who may learn how it went, besides the GMs. */
  audience: "table" | "roller" | "nobody";
  pushed?: Rolled["outcome"];
}

interface MessageFlags {
  campaign?: string;
  roll?: Stamp;
  /** A GCS file on its way to the GM's browser. */
  sheet?: { actor: string; text: string } | null;
  /** Set by the roller to ask for a strike. It is the request's key. */
  strike?: string | null;
  entry?: number;
  struck?: boolean;
  skipped?: boolean;
}

interface Placement {
  trait: string;
  kind?: string;
}

/** Something for the server that it hasn't taken yet. */
type Job = {
  id: string;
  message: string;
  author: string;
  actor: string;
  order?: number;
  /** Why it waits for the GM. */
  problem?: string;
  /** The problem is the trait's name. */
  unplaced?: boolean;
  /** The GM has looked at it, and sends it in their own name. */
  vouched?: boolean;
  placement?: Placement;
} & ({ task: "roll"; roll: Stamp } | { task: "strike"; entry: number } | { task: "sheet" });

interface Connection {
  url: string;
  token: string;
  campaign: string;
}

/** A name in Foundry and the trait that it stands for, or null if such rolls are left out. */
interface Alias {
  actor: string | null;
  name: string;
  trait: string | null;
}

type Table = {
  campaign: string;
  /** The GM whose browser talks to Hardwon. */
  keeper: string;
  links: { actor: string; character: string }[];
  aliases: Alias[];
};

type Relayed = { answer: unknown } | { error: string };
