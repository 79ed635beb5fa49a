// Usage: node --import tsx drive.mjs FOLDER
// Makes the calls in calls.json, and writes outcomes.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];

async function outcome(call) {
  try {
    const clients = await import(join(folder, call.package, "client.ts"));
    const adapters = await import(join(folder, call.package, "adapters.ts"));
    const client = new clients[`${call.pascal}Client`](call.address, fetch, call.credentials);
    const adapter = adapters[`${call.camel}Adapters`](client)[call.key];
    return { result: (await adapter.invoke(call.input)) ?? null };
  } catch (error) {
    return { error: error.typraVector ?? null, message: `${error} from ${error.cause}` };
  }
}

const outcomes = [];
for (const call of JSON.parse(readFileSync(join(folder, "calls.json")))) {
  outcomes.push(await outcome(call));
}
const exact = (_, value) => (typeof value === "bigint" ? JSON.rawJSON(String(value)) : value);
writeFileSync(join(folder, "outcomes.json"), JSON.stringify(outcomes, exact));
