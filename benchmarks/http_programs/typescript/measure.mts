import assert from "node:assert";
import { RenderApiClient } from "./client.mts";

const [url, rounds, calls] = process.argv.slice(2);
const client = new RenderApiClient(url, fetch);

async function byHand(): Promise<string> {
  const response = await fetch(`${url}/renders`, {
    method: "POST",
    headers: {
      "request-id": "r",
      cookie: "session=s",
      "content-type": "application/json",
    },
    body: JSON.stringify({ prompt: "Hi" }),
  });
  assert(response.status === 201);
  return (await response.json()).text;
}

async function generated(): Promise<string> {
  return (await client.create("r", "s", { prompt: "Hi" })).text;
}

async function cost(call: () => Promise<string>): Promise<number> {
  const started = process.cpuUsage();
  for (let n = 0; n < Number(calls); n++) assert((await call()) === "Hi");
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1e6;
}

for (let round = 0; round < Number(rounds); round++) {
  console.log(`${await cost(byHand)} ${await cost(generated)}`);
}
