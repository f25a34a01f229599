// What the module reads of Hardwon's answers. A server describes them in full at /openapi.json.

type Fields = Record<string, unknown>;
type Choices = Record<string, string>;

interface Reason {
  code: string;
  message: string;
}

interface Receipt {
  entry: number;
  status: "recorded" | "pending";
  text: string;
  notices: string[];
  details: { dice?: Record<string, Record<string, number>> };
}

interface FeedItem {
  entry: number;
  at: string;
  action: string;
  notices: string[];
  target: number | null;
}

interface Sheet {
  id: string;
  name: string;
  player: string | null;
  status: "creation" | "active" | "retired";
  balance: number;
  traits: Record<string, { kind: string; level: number | string | null; restricted?: number }>;
  progress: { label: string; have: number; need: number; subject: string | null }[];
}

interface Purchase {
  trait: string;
  to: number | string | null;
  price: number;
  reasons: Reason[];
}

interface Quote {
  way: string;
  action: string;
  fields: Fields;
  reasons: Reason[];
  details: {
    teacher: string | null;
    hours: number;
    calendar: string;
    fee: number;
    months: number | null;
    paid_in: string | null;
  };
}

interface Prompt {
  field: string;
  style: "text" | "yes-no" | "one-of" | "some-of" | "characters" | "grid" | "dice";
  question: string;
  choices: Choices | null;
  suggested: unknown;
  note: string;
}

interface Schema {
  type?: string;
  enum?: string[];
  anyOf?: Schema[];
  description?: string;
}

interface ActionView {
  action: string;
  body: { properties: Record<string, Schema> };
  choices: Record<string, Choices>;
}

/** Each query's route, and what it gives. */
interface Answers {
  me: {
    name: string | null;
    gm: boolean;
    currency: string;
    latest_entry: number;
    campaign: { id: string; name: string };
  };
  party: { session: number; in_session: boolean; present: string[] };
  sheet: Sheet;
  sheets: Sheet[];
  options: Purchase[];
  quote: Quote[];
  actions: ActionView[];
  prompts: Prompt[];
  findings: { character: string | null; message: string }[];
}
