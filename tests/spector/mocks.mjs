// Usage: node mocks.mjs PACKAGE
// Prints the exchanges that the mock server's own definitions describe, by folder and scenario.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const root = process.argv[2];
const { expandDyns } = await import(join(root, "../spec-api/dist/index.js"));
// The port is not known yet. The caller puts it in.
const config = { baseUrl: "{baseUrl}" };
const base64 = (data) => Buffer.from(data).toString("base64");

function body(given) {
  if (!given) return null;
  if (given.kind === "multipart") {
    const files = (given.files ?? []).map((each) => ({ ...each, buffer: base64(each.buffer) }));
    return { type: given.contentType, parts: given.parts ?? {}, files };
  }
  const raw = given.streamChunks ? Buffer.concat(given.streamChunks.map((each) => Buffer.from(each))) : given.rawContent;
  const data = raw?.serialize ? raw.serialize(config) : raw;
  return data === undefined ? null : { type: given.contentType, base64: base64(data) };
}

function message(given = {}) {
  const headers = Object.entries(expandDyns(given.headers ?? {}, config));
  return {
    status: given.status,
    path: given.pathParams ?? {},
    query: expandDyns(given.query ?? {}, config),
    header: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
    body: body(given.body),
  };
}

function exchanges({ apis, passCondition }) {
  // Other failures are there to test the mock itself.
  const wanted = apis.filter((each) => passCondition === "status-code" || !(each.response?.status >= 400));
  return wanted.map(({ uri, method, request, response }) => ({
    uri,
    verb: method.toUpperCase(),
    request: message(request),
    response: message(response),
  }));
}

const found = {};
const folder = join(root, "dist/specs");
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  if (!file.endsWith("mockapi.js")) continue;
  const scenarios = Object.entries((await import(join(folder, file))).Scenarios);
  found[dirname(file)] = Object.fromEntries(scenarios.map(([name, each]) => [name, exchanges(each)]));
}
console.log(JSON.stringify(found));
