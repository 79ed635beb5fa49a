// Usage: node bundle.mjs
// Joins the compiler's several hundred modules into a few, since loading them took half of a run.
// Each public module keeps its path and its exports, so libraries notice nothing.
import { readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ROOT = "node_modules/@typespec/compiler";
const { exports } = JSON.parse(readFileSync(`${ROOT}/package.json`));
const published = Object.values(exports).flatMap((each) => each.import ?? each.default ?? []);
// Its standard library imports these by path.
const decorators = ["dist/src/lib/tsp-index.js", "dist/src/lib/intrinsic/tsp-index.js"];

await build({
  entryPoints: ["compiler.mjs", ...[...published, ...decorators].map((path) => `${ROOT}/${path}`)],
  outdir: ".",
  // The compiler finds its standard library by looking upwards from its own code.
  chunkNames: `${ROOT}/dist/chunks/[hash]`,
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  // Some of what it depends on is CommonJS.
  banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
});

// What stays is the same on every platform, so Bazel's remote cache is shared between them.
for (const name of ["esbuild", "@esbuild"]) rmSync(`node_modules/${name}`, { recursive: true });
