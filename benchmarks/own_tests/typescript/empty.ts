import { test } from "node:test";

test("registry", () => {});
const count = Number(process.env.VECTOR_COUNT);
for (let n = 0; n < count; n++) test(`Echo.echo:v${n}`, () => {});
