// Usage: node serve.mjs PACKAGE COVERAGE_FILE ADDRESS_FILE
// Runs the real mock server on a free port. It binds to 127.0.0.1 alone.
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [root, coverageFile, addressFile] = process.argv.slice(2);
const { MockApiApp } = await import(join(root, "../spector/dist/src/app/app.js"));
const app = new MockApiApp({ port: 0, scenarioPath: join(root, "specs"), coverageFile });
await app.start();
writeFileSync(`${addressFile}.new`, app.resolverConfig.baseUrl);
renameSync(`${addressFile}.new`, addressFile);
