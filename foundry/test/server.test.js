import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Refusal, Server, Unreachable } from "../scripts/server.js";

/** What a network or a proxy may do to an answer. The browser tests have the real server. */
async function serverThat(context, answers) {
  const listener = createServer((_, response) => answers(response)).listen(0, "127.0.0.1");
  await once(listener, "listening");
  context.after(() => listener.close().closeAllConnections());
  return new Server({ url: `http://127.0.0.1:${listener.address().port}`, token: "token", campaign: "campaign" });
}

test("a poll of the feed is read whole however it is cut up, or not at all", async (context) => {
  const bytes = Buffer.from('id: 3\nretry: 1000\n\n: ping\n\nid: 4\ndata: {"notices":["Åsa → id: 9"]}\n\n');
  const poll = async (ending) => {
    const server = await serverThat(context, async (response) => {
      for (const byte of bytes) await pause(1, response.write(Buffer.of(byte)));
      response[ending]();
    });
    return server.poll(5, new AbortController().signal, () => {});
  };
  assert.deepEqual(await poll("end"), { start: 3, items: [{ notices: ["Åsa → id: 9"] }] });
  await assert.rejects(poll("destroy"), Unreachable);
});

test("only Hardwon's own no is a refusal, and anything else is tried again", async (context) => {
  const reasons = JSON.stringify({ reasons: [{ code: "unknown", message: "No such trait." }] });
  const answers = [
    [422, reasons, Refusal],
    [403, reasons, Refusal],
    [401, reasons, Unreachable],
    [503, reasons, Unreachable],
    [403, "<h1>A proxy says no</h1>", Unreachable],
    [200, '{"entry":', Unreachable],
  ];
  for (const [status, body, expected] of answers) {
    const server = await serverThat(context, (response) => response.writeHead(status).end(body));
    await assert.rejects(server.do("roll", {}), expected);
  }
});
