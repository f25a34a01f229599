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
  /** The number of the session that its character was in, as far as Foundry knew. */
  session?: number;
  /** When it was rolled, by the roller's clock. */
  at?: number;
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
  /** An action that a player sends from the window, and what Hardwon said to it. */
  step?: Step & { actor: string };
  answer?: { text: string; refused?: boolean };
  /** The session whose players this message asks for their part in the end. */
  ending?: number;
  entry?: number;
  /** The entry is a request. */
  pending?: boolean;
  struck?: boolean;
  skipped?: boolean;
}

interface Step {
  action: string;
  fields: Fields;
}

interface Review {
  step: Step;
  character?: RosterRow;
  seen: string;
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
  /** Whether a file with another name is the character's own. It is false once Hardwon has asked. */
  renamed?: boolean;
  timing?: { session: number; isLate: boolean };
} & (
  { task: "roll"; roll: Stamp } | { task: "step"; step: Step } | { task: "strike"; entry: number } | { task: "sheet" }
);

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
  /** The session that the GM chose for this world, where several are open. */
  session?: number;
};

type Seating = {
  /** The table whose entries the chat tells. */
  table: string | null;
  /** The open session of each seated character, by its id. */
  sessions: Record<string, number>;
};

type Relayed = { answer: unknown } | { error: string };
