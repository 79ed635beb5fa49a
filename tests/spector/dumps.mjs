// Usage: node dumps.mjs LIBRARY SPEC...
// Prints a line with each spec's dump. Our scripts start afresh for each, but the compiler loads once.
import { registerHooks } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";

const [library, ...specs] = process.argv.slice(2);
const folder = pathToFileURL(library).href;
let turn = 0;
registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    const isScript = dirname(found.url) === folder && found.url.endsWith(".mjs");
    return isScript ? { ...found, url: `${found.url}?${turn}` } : found;
  },
});
for (const spec of specs) {
  turn += 1;
  process.argv.splice(2, Infinity, spec);
  await import(`${folder}/dump.mjs`);
  console.log();
}
