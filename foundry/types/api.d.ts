// What the module reads of Hardwon's answers. A server describes them in full at /openapi.json.

type Fields = Record<string, unknown>;
type Choices = Record<string, string>;
/** Dice, by character and purpose. */
type Totals = Record<string, Record<string, number>>;

interface Reason {
  code: string;
  field?: string | null;
  message: string;
}

interface Die {
  purpose: string;
  dice: string;
  lowest: number;
  highest: number;
}

interface Change {
  character: string | null;
  label: string;
  before_text: string;
  after_text: string;
  minor: boolean;
}

interface ReceiptTable {
  title: string;
  rows: { label: string; value: string; note: string }[];
}

interface Finding {
  character: string | null;
  message: string;
}

interface Receipt {
  entry: number;
  status: "recorded" | "pending";
  text: string;
  notices: string[];
  news: string[];
  changes: Change[];
  findings: Finding[];
  tables: ReceiptTable[];
  details: { price?: number | null; dice?: Totals; dice_due?: (Die & { character: string })[] };
  repeats: number | null;
  digest: string;
}

interface LogEntry {
  entry: number;
  at: string;
  by: string;
  action: string;
  text: string;
}

interface FeedItem extends LogEntry {
  notices: string[];
  table: string | null;
  target: number | null;
}

interface RosterRow {
  id: string;
  name: string;
  player: string | null;
}

interface Sheet extends RosterRow {
  balance: number;
  traits: Record<string, { kind: string; level: number | string | null }>;
  progress: { label: string; have: number; need: number }[];
  accounts: Record<string, number>;
  pools: { label: string; amount: number; trait: string | null }[];
  badges: { text: string }[];
}

interface OpenTable {
  session: number;
  table: string;
  title: string | null;
  gm: string;
  started_by_you: boolean;
  started_at: string;
  seated: Choices;
}

interface Part {
  id: string;
  character: string;
  questions: Choices;
  answers: string[] | null;
  dice: Record<string, number>;
  due: Die[];
}

interface Purchase extends Step {
  trait: string;
  to: number | string | null;
  price: number;
  reasons: Reason[];
}

interface Quote extends Step {
  way: string;
  tables: ReceiptTable[];
  reasons: Reason[];
}

interface Prompt {
  field: string;
  style: "text" | "yes-no" | "one-of" | "some-of" | "characters" | "grid" | "dice";
  question: string;
  choices: Choices | null;
  suggested: unknown;
  note: string;
}

interface FieldView {
  name: string;
  label: string;
  help: string;
  required: boolean;
  rare: boolean;
  default: unknown;
  shape: "one" | "list" | "map" | "group";
  role: string;
  choices: string[];
  item: FieldView | null;
}

interface ActionView {
  action: string;
  title: string;
  help: string;
  reviewed: boolean;
  useful: boolean;
  askable: boolean;
  fields: FieldView[];
  choices: Record<string, Choices>;
}

/** Each query's route, and what it gives. `preview` stands for an action that is posted as one. */
interface Answers {
  me: {
    name: string | null;
    gm: boolean;
    currency: string;
    latest_entry: number;
    campaign: { id: string; name: string };
  };
  roster: RosterRow[];
  tables: OpenTable[];
  ending: { asked: boolean; parts: Part[] };
  training: { action: string; main_fields: string[]; varied: string[]; course_actions: string[] } | null;
  sheet: Sheet;
  options: Purchase[];
  quote: Quote[];
  actions: ActionView[];
  prompts: Prompt[];
  requests: LogEntry[];
  findings: Finding[];
  preview: Receipt;
}
