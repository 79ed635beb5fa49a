import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const echo = (input: unknown) => input;
const file = JSON.parse(readFileSync(process.env.VECTOR_FILE!, "utf8"));
for (const { name, input, expected } of file.operations.echo.vectors) {
  test(`Echo.echo:${name}`, () => deepStrictEqual(echo(input), expected));
}
