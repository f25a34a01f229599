// Hardwon's HTTP API, for one campaign.

const ANSWER_MS = 20_000;
const POLL_MS = 45_000; // Hardwon ends a long poll within 20 seconds

/** The server turned it down. Asking again won't help until something changes. */
export class Refusal extends Error {
  /** @param {Reason[]} reasons */
  constructor(reasons) {
    super(reasons.map((reason) => reason.message).join(" "));
    this.codes = reasons.map((reason) => reason.code);
    this.fields = reasons.map((reason) => reason.field);
  }
}

/** The server gave no verdict, so the same request should be sent again later. */
export class Unreachable extends Error {}

/**
 * The connection that a GM's invitation link opens.
 * @param {string} link
 * @returns {Promise<Connection>}
 */
export async function openInvitation(link) {
  const [, url, token] = link.trim().match(/^(https?:\/\/[^/\s]+)\/join\/([\w-]+)\/?$/i) ?? [];
  if (!url) throw new Error("That is not an invitation link. One looks like http://127.0.0.1:8420/join/abc123.");
  const [first] = await (await request(url, token, "campaigns", {})).json();
  const connection = { url, token, campaign: first?.id };
  const me = first && (await new Server(connection).get("me"));
  if (!me?.name)
    throw new Error("That is the owner's link, which lasts only a day. Invite yourself as a GM, and use that.");
  if (!me.gm) throw new Error(`That link is for a player, ${me.name}. Foundry needs a GM's.`);
  return connection;
}

export class Server {
  #connection;
  #player;

  /**
   * @param {Connection} connection
   * @param {string} [player]
   */
  constructor(connection, player) {
    this.#connection = connection;
    this.#player = player;
  }

  /**
   * The same server, with a player's rights and view.
   * @param {string} player
   */
  asPlayer(player) {
    return new Server(this.#connection, player);
  }

  /**
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Fields} params
   * @returns {Promise<Answers[Route]>}
   */
  get(route, params = {}) {
    if (route !== "preview") return this.#json(route, params, {});
    return this.#json("actions", { preview: true }, { method: "POST", body: JSON.stringify(params) });
  }

  /**
   * Have the players' phones ask for their part in a session's end.
   * @param {number} session
   */
  askPlayers(session) {
    return this.#json("ending", { session }, { method: "POST" });
  }

  /**
   * @param {string} action
   * @param {Fields} fields
   * @returns {Promise<Receipt>}
   */
  do(action, fields) {
    return this.#json("actions", {}, { method: "POST", body: JSON.stringify({ do: action, ...fields }) });
  }

  /**
   * @param {string} text A GCS file.
   * @param {Record<string, string>} fields
   * @returns {Promise<Receipt>}
   */
  importSheet(text, fields) {
    const body = new FormData();
    body.set("file", new Blob([text]), "sheet.gcs");
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    return this.#json("sheet-file", {}, { method: "POST", body });
  }

  /**
   * The feed's next entries, or none after a while. It is a long poll, since some proxies hold back an endless stream.
   * @param {number} after
   * @param {AbortSignal} stop
   * @param {() => void} onOpen
   * @returns {Promise<{start: number, items: FeedItem[]}>} `start` is below `after` if the ledger was restored.
   */
  async poll(after, stop, onOpen) {
    const signal = AbortSignal.any([stop, AbortSignal.timeout(POLL_MS)]);
    const response = await this.#request("feed", { after, once: true }, { signal });
    onOpen();
    const lines = (await response.text().catch(cutShort)).split("\n");
    /** @param {string} name */
    const values = (name) =>
      lines.filter((line) => line.startsWith(name)).map((line) => JSON.parse(line.slice(name.length)));
    return { start: values("id: ")[0] ?? after, items: values("data: ") };
  }

  /**
   * @param {string} route
   * @param {Fields} params
   * @param {RequestInit} init
   */
  async #json(route, params, init) {
    const response = await this.#request(route, params, init);
    return response.json().catch(cutShort);
  }

  /**
   * @param {string} route
   * @param {Fields} params
   * @param {RequestInit} init
   */
  #request(route, params, init) {
    const { url, token, campaign } = this.#connection;
    const given = Object.entries({ ...params, as_player: this.#player }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    return request(url, token, `campaigns/${campaign}/${route}?${query}`, init);
  }
}

/**
 * @param {string} url
 * @param {string} token
 * @param {string} path
 * @param {RequestInit} init
 */
async function request(url, token, path, init) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`${url}/api/v1/${path}`, {
    signal: AbortSignal.timeout(ANSWER_MS),
    headers,
    ...init,
  }).catch(() => {
    // A browser doesn't tell a script which of these it was.
    const origin = globalThis.location?.origin;
    throw new Unreachable(`Hardwon doesn't answer at ${url}. Is it running, with --allow-origin ${origin}?`);
  });
  if (response.ok) return response;
  /** @type {{detail?: string, reasons?: Reason[]}} */
  const problem = await response.json().catch(() => ({}));
  if (problem.reasons && [403, 422].includes(response.status)) throw new Refusal(problem.reasons);
  throw new Unreachable(problem.detail ?? `${url} answers with the error ${response.status}.`);
}

function cutShort() {
  return Promise.reject(new Unreachable("Hardwon's answer was cut short."));
}
