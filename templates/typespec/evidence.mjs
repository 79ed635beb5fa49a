// Notes all that the compiler learns from the users' disk, as toolchain/evidence.py would.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { NodeHost, createSourceFile } from "#compiler";

const HERE = fileURLToPath(new URL(".", import.meta.url));

export const facts = [];
/** The sources in which the compiler sees U+FFFD for bytes that are not UTF-8. */
export const undecodable = [];

function note(question, path, answer) {
  if (path && !path.startsWith(HERE)) facts.push([question, [path], answer]);
}

/** Notes the answer to a question, or else that there is no such file. */
async function noted(question, path, ask, answer) {
  try {
    const value = ask(path);
    note(question, path, answer(value));
    return value;
  } catch (error) {
    note("kind", path, "");
    throw error;
  }
}

const digest = (data) => createHash("sha256").update(data).digest("hex");
const kind = (status) => (status.isFile() ? "file" : status.isDirectory() ? "folder" : "");

// The compiler waits for each answer, so a pool of threads would only add to its time.
export const watchedHost = {
  ...NodeHost,
  async readFile(path) {
    const data = await noted("content", path, readFileSync, digest);
    if (path.endsWith(".tsp") && !isUtf8(data)) undecodable.push(path);
    return createSourceFile(new TextDecoder().decode(data), path);
  },
  stat: (path) => noted("kind", path, statSync, kind),
  realpath: (path) => noted("real", path, realpathSync, String),
  // The users' own JavaScript may read anything.
  getJsImport(path) {
    note("content", path, "unknowable");
    return NodeHost.getJsImport(path);
  },
};
