// Usage: node deep.mjs SCRIPT ARGUMENT...
// Runs a script with a large stack, since the compiler recurses along each chain of references.
import { Worker } from "node:worker_threads";

const [script, ...argv] = process.argv.slice(2);
new Worker(new URL(script, import.meta.url), { argv, resourceLimits: { stackSizeMb: 128 } });
