// Feeds the compiler: our own copies of the libraries, and the users' files made ready.
import { readdirSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";
import { SyntaxKind, getSourceLocation, visitChildren } from "#compiler";
import { watchedHost } from "./evidence.mjs";
import { hideNothing, hideVectors } from "./literals.mjs";
import { protect } from "./numbers.mjs";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const OFFICIAL = readdirSync(`${HERE}node_modules/@typespec`).map((name) => `@typespec/${name}`);
const isOurs = (specifier) => OFFICIAL.includes(specifier.split("/", 2).join("/"));

// The scripts of a project's own libraries get our copies too, since a second one has its own state.
module.registerHooks?.({
  resolve: (specifier, context, next) =>
    next(specifier, isOurs(specifier) ? { ...context, parentURL: import.meta.url } : context),
});

/** Returns what to import in place of a library, or of a part of one such as @typespec/http/streams. */
function library(specifier) {
  if (specifier === "@typra/emitter") return `${HERE}decorators.tsp`;
  if (!isOurs(specifier)) return specifier;
  const [scope, name, ...part] = specifier.split("/");
  const folder = `${HERE}node_modules/${scope}/${name}`;
  if (part.length === 0) return folder;
  const { exports } = module.createRequire(import.meta.url)(`${folder}/package.json`);
  const file = exports?.[`./${part.join("/")}`]?.typespec;
  return file ? `${folder}/${file}` : specifier;
}

/** The users' files that were read, and the errors that the compiler would let pass. */
export const files = [];
export const errors = [];

/** Returns the folder of the package that a file is in, if that is under node_modules. */
const packageOf = (path) => /^.*\/node_modules\/(@[^/]+\/)?[^/]+\//.exec(path)?.[0];
const given = process.argv.slice(2).map(packageOf);
const isLibrary = (path) => packageOf(path) !== undefined && !given.includes(packageOf(path));

/** Returns where a node or a type is written. */
export function at(target) {
  const { file, pos } = getSourceLocation(target) ?? {};
  if (!file) return null;
  const { line, character } = file.getLineAndCharacterOfPosition(pos);
  return { file: file.path, line: line + 1, column: character + 1 };
}

function prepare(node) {
  if (node.kind === SyntaxKind.NumericLiteral) protect(node);
  if (node.kind === SyntaxKind.ImportStatement) {
    node.path.value = library(node.path.value);
  }
  if (node.kind === SyntaxKind.ObjectLiteral) {
    const seen = new Set();
    for (const { id } of node.properties.filter((property) => property.id)) {
      const message = `the key ${JSON.stringify(id.sv)} is repeated in one object`;
      if (seen.has(id.sv)) errors.push({ message, target: id });
      seen.add(id.sv);
    }
  }
  visitChildren(node, prepare);
}

export const host = {
  ...watchedHost,
  getJsImport(path) {
    if (!path.startsWith(HERE)) hideNothing();
    return watchedHost.getJsImport(path);
  },
  // The compiler offers each file to this cache between parsing it and following its imports.
  parseCache: {
    get() {},
    set({ path }, script) {
      if (path.startsWith(HERE)) return;
      if (!isLibrary(path)) files.push(path);
      hideVectors(script);
      prepare(script);
      if (errors.length > 0) hideNothing();
    },
  },
  // The project's own compiler, of whatever version, plays no part.
  stat: (path) =>
    watchedHost.stat(path.includes("/@typespec/compiler") && !path.startsWith(HERE) ? "" : path),
};
