import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";

const echo = (input: unknown) => input;

function loop(path: string): number {
  let passed = 0;
  for (const vector of JSON.parse(readFileSync(path, "utf8")).operations.echo.vectors) {
    if (isDeepStrictEqual(echo(vector.input), vector.expected)) passed++;
  }
  return passed;
}

export const vectorAdapters = { "Echo.echo": { invoke: echo }, "Loop.run": { invoke: loop } };
