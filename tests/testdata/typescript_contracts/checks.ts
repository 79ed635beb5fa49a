import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";

import { NotesClient } from "../http/client.js";
import { notesAdapters } from "../http/generated.js";
import { localAdapters } from "./contract-adapters.js";
import * as types from "./contracts.js";
import { AwkwardClient } from "./net/client.js";

/** Returns the address of a server, and the first response that it owes. */
async function listen(t: TestContext) {
  const server = createServer().listen(0, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const owed = once(server, "request").then(
    ([, each]) => each as ServerResponse,
  );
  return { url, owed };
}

for (const moment of ["before the headers", "within the body"]) {
  test(`cancelling ${moment} aborts the request`, async (t) => {
    const { url, owed } = await listen(t);
    const stop = new AbortController();
    const client = new NotesClient(url, async (...given) => {
      const response = await fetch(...given);
      setImmediate(() => stop.abort());
      return response;
    });
    const _ = undefined;
    const call = client.search(
      "f",
      "t",
      _,
      _,
      _,
      _,
      _,
      _,
      [],
      _,
      _,
      _,
      stop.signal,
    );
    const response = await owed;
    if (moment === "within the body") response.write("{");
    else stop.abort();
    await Promise.all([
      assert.rejects(call, (error) => error === stop.signal.reason),
      once(response, "close"),
    ]);
  });
}

test("a configured token aborts the request", async (t) => {
  const { url, owed } = await listen(t);
  const stop = new AbortController();
  const client = new AwkwardClient(url, fetch, (token) => token.stop.signal);
  const call = client.new_("it's", undefined, undefined, { stop });
  const response = await owed;
  assert.equal(response.req.url, "/%C3%A9?signal=it%27s&fetch=a,b");
  stop.abort();
  await Promise.all([
    assert.rejects(call, { name: "AbortError" }),
    once(response, "close"),
  ]);
});

test("the error of a caller's fetch reaches the caller, and is a fault in a vector", async () => {
  const own = new Error("out of retries");
  const client = new NotesClient("", () => Promise.reject(own));
  await assert.rejects(client.find("f", 1), (error) => error === own);
  const adapter = notesAdapters(client)["Notes.find"]!;
  await assert.rejects(
    async () => adapter.invoke({ folder: "f", id: 1 }),
    TypeError,
  );
});

test("a lone surrogate is refused", async () => {
  const client = new NotesClient("", () => assert.fail("it was sent"));
  await assert.rejects(client.preview("\ud800", ""), { parameter: "folder" });
  await assert.rejects(client.preview("f", "\ud800"), { parameter: "body" });
});

test("what every object inherits is no member, and long integers stay exact", () => {
  assert.deepEqual(types.savePromise(types.loadPromise({})), {});
  const text = String.raw`{"constructor":"\\\"9007199254740993\\","__proto__":-9007199254740993}`;
  const loaded = types.loadPromise(types.parseJson(text));
  assert.equal(loaded.proto, -9007199254740993n);
  assert.equal(types.stringifyJson(types.savePromise(loaded)), text);
});

test("what JSON would lose does not save, and the error names where", async () => {
  const save = (promise: types.Promise_) => () =>
    types.saveHttpError({ promise });
  assert.throws(save({ ratio: NaN }), { pointer: "/promise/ratio" });
  assert.throws(save({ anything: [new Map()] }), {
    pointer: "/promise/anything/0",
  });
  const adapters = localAdapters({
    then_: async () => {},
    ratio: async () => NaN,
  });
  await assert.rejects(
    async () => adapters["Local.ratio"]!.invoke({}),
    TypeError,
  );
  assert.ok(adapters["Local.then"]!.invoke({}) instanceof Promise);
});
