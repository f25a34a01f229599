// As much of Foundry's client as the module touches. Every change goes through the server, which tells all clients.

import "./window.js";

const world = await (await fetch("/world")).json();
const userId = new URLSearchParams(location.search).get("user");
const listeners = {};
const answers = new Map();
const worldSettings = {};
let joined = false;
let applied = 0;

globalThis.Hooks = {
  on: (name, listener) => (listeners[name] ??= []).push(listener) - 1,
  off: (name, id) => delete listeners[name][id],
  once: (name, listener) => Hooks.on(name, listener),
  callAll: (name, ...args) =>
    listeners[name]?.forEach((listener) => listener(...args)),
};
globalThis.CONFIG = { queries: {} };
globalThis.ui = { notifications: { error: (text) => (ui.lastError = text) } };
foundry.utils = {
  randomID: () =>
    Array.from({ length: 16 }, () =>
      Math.floor(Math.random() * 36).toString(36),
    ).join(""),
  getProperty: (object, path) =>
    path.split(".").reduce((inner, key) => inner?.[key], object),
  getRoute: (path) => `/${path}`,
  escapeHTML: (text) =>
    Object.assign(document.createElement("p"), { textContent: text }).innerHTML,
  debounce(call, delay) {
    let timer;
    return () => (clearTimeout(timer), (timer = setTimeout(call, delay)));
  },
};

class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  [Symbol.iterator]() {
    return this.values();
  }
}

function merge(target, changes) {
  for (const [key, value] of Object.entries(
    JSON.parse(JSON.stringify(changes)),
  )) {
    target[key] =
      value?.constructor === Object ? merge(target[key] ?? {}, value) : value;
  }
  return target;
}

const waiting = [];

/** Resolves once this client has heard its own change back. */
async function submit(change) {
  const response = await fetch("/changes", {
    method: "POST",
    body: JSON.stringify({ ...change, user: userId }),
  });
  if (!response.ok) throw new Error(await response.text());
  const count = await response.json();
  while (applied < count) await new Promise((resolve) => waiting.push(resolve));
}

globalThis.ChatMessage = class {
  constructor(data) {
    this.source = merge(
      {
        flags: {},
        rolls: [],
        whisper: [],
        blind: false,
        speaker: {},
        content: "",
      },
      data,
    );
    this.updateSource({});
  }
  updateSource(changes) {
    const { _id, author, rolls, ...rest } = structuredClone(
      merge(this.source, changes),
    );
    const revive = (roll) =>
      Object.assign(
        new (CONFIG.Roll ?? Object)(),
        typeof roll === "string" ? JSON.parse(roll) : roll,
      );
    Object.assign(this, rest, {
      id: _id,
      author: game.users.get(author),
      isAuthor: author === userId,
      rolls: rolls.map(revive),
    });
  }
  static applyRollMode(data, mode) {
    const gms = world.users.filter((user) => user.isGM).map((user) => user.id);
    const whisper = { publicroll: [], selfroll: [userId] }[mode] ?? gms;
    return Object.assign(data, { whisper, blind: mode === "blindroll" });
  }
  static async create(data, options = {}) {
    const message = new this({ ...data, author: userId });
    Hooks.callAll("preCreateChatMessage", message, data, options, userId);
    const id = options.keepId ? data._id : foundry.utils.randomID();
    await submit({ type: "create", id, data: { ...message.source, _id: id } });
    return game.messages.get(id);
  }
  update(data) {
    return submit({ type: "update", id: this.id, data });
  }
  delete() {
    return submit({ type: "delete", id: this.id });
  }
  draw() {
    const hidden =
      this.whisper.length > 0 &&
      !this.whisper.includes(userId) &&
      !this.isAuthor;
    if (!joined || (hidden && this.rolls.length === 0)) return;
    const element = Object.assign(document.createElement("div"), {
      id: this.id,
      className: "chat-message",
    });
    element.innerHTML =
      hidden || (this.blind && !game.user.isGM) ? "???" : this.content;
    Hooks.callAll("renderChatMessageHTML", this, element, {});
    document.getElementById(this.id)?.replaceWith(element);
    if (!element.isConnected) document.getElementById("chat").append(element);
  }
};

foundry.dice = {
  Roll: class {
    /** The mode becomes a whisper, and the hooks get no options. */
    toMessage(data, { rollMode } = {}) {
      if (!rollMode || rollMode === "roll")
        rollMode = game.settings.get("core", "rollMode");
      const rolled = { ...data, rolls: [JSON.stringify(this)] };
      return ChatMessage.create(ChatMessage.applyRollMode(rolled, rollMode));
    }
  },
};

class Actor {
  constructor({ items = [], ...data }) {
    Object.assign(this, {
      flags: {},
      system: {},
      hasPlayerOwner: Boolean(data.owner),
      ...data,
    });
    this.items = new Collection(items.map((item) => [item.id, item]));
  }
  get isOwner() {
    return this.testUserPermission(game.user);
  }
  testUserPermission(user) {
    return user.isGM || user.id === this.owner;
  }
  update(data) {
    Hooks.callAll("preUpdateActor", this, data, {}, userId);
    return submit({ type: "actor", id: this.id, data });
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
}

class User {
  constructor(data) {
    Object.assign(this, data, {
      isSelf: data.id === userId,
      active: false,
      character: null,
    });
  }
  query(name, data) {
    const id = foundry.utils.randomID();
    return new Promise((resolve) => {
      answers.set(id, resolve);
      submit({ type: "query", id, to: this.id, name, data });
    });
  }
}

const settings = {
  "core.rollMode": { scope: "client", default: "publicroll" },
};
globalThis.game = {
  world: { id: "deep-six" },
  release: { generation: 13 },
  system: world.system,
  i18n: { localize: (key) => game.translations?.[key] ?? key },
  users: new Collection(world.users.map((user) => [user.id, new User(user)])),
  actors: new Collection(
    world.actors.map((actor) => [actor.id, new Actor(actor)]),
  ),
  messages: new Collection(),
  settings: {
    register: (scope, key, setting) => (settings[`${scope}.${key}`] = setting),
    get(scope, key) {
      const id = `${scope}.${key}`;
      const stored =
        settings[id].scope === "client"
          ? JSON.parse(localStorage.getItem(id))
          : worldSettings[id];
      return structuredClone(stored ?? settings[id].default);
    },
    async set(scope, key, value) {
      const id = `${scope}.${key}`;
      if (settings[id].scope !== "client")
        return submit({ type: "setting", id, value });
      localStorage.setItem(id, JSON.stringify(value));
      settings[id].onChange?.(value);
    },
  },
};
game.user = game.users.get(userId);

/** What happened before this client joined reaches it as stored data, and calls no hook. */
const call = (...args) => joined && Hooks.callAll(...args);

const CHANGES = {
  create({ id, data }) {
    game.messages.set(id, new ChatMessage(data));
    game.messages.get(id).draw();
    call("createChatMessage", game.messages.get(id));
  },
  update({ id, data }) {
    game.messages.get(id).updateSource(data);
    game.messages.get(id).draw();
    call("updateChatMessage", game.messages.get(id), data);
  },
  delete({ id }) {
    game.messages.delete(id);
    document.getElementById(id)?.remove();
  },
  actor: ({ id, data }) =>
    call("updateActor", merge(game.actors.get(id), data), data),
  setting({ id, value }) {
    worldSettings[id] = value;
    if (joined) settings[id].onChange?.(value);
  },
  presence({ user, active }) {
    game.users.get(user).active = active;
    call("userConnected", game.users.get(user), active);
  },
  async query({ id, to, name, data }) {
    if (joined && to === userId)
      submit({ type: "answer", id, value: await CONFIG.queries[name](data) });
  },
  answer: ({ id, value }) => answers.get(id)?.(value),
};

async function catchUp() {
  for (const change of await (await fetch(`/changes/${applied}`)).json()) {
    applied += 1;
    CHANGES[change.type](change);
  }
  for (const wake of waiting.splice(0)) wake();
}

export async function join() {
  listen();
  await submit({ type: "presence", active: true });
  joined = true;
  for (const message of game.messages) message.draw();
}

async function listen() {
  for (;;) await catchUp();
}

game.logOut = () => submit({ type: "presence", active: false });
