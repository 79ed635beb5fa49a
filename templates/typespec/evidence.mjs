// Notes all that the compiler learns from the users' disk, as toolchain/evidence.py would.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { NodeHost } from "#compiler";

const HERE = fileURLToPath(new URL(".", import.meta.url));

export const facts = [];

function note(question, path, answer) {
  if (path && !path.startsWith(HERE)) facts.push([question, [path], answer]);
}

/** Notes the answer to a question, or else that there is no such file. */
async function noted(question, path, promise, answer) {
  try {
    const value = await promise;
    note(question, path, answer(value));
    return value;
  } catch (error) {
    note("kind", path, "");
    throw error;
  }
}

const digest = (data) => createHash("sha256").update(data).digest("hex");
const kind = (status) => (status.isFile() ? "file" : status.isDirectory() ? "folder" : "");

export const watchedHost = {
  ...NodeHost,
  // The file is read twice. If it changes in between, the two facts never hold together.
  async readFile(path) {
    if (path.startsWith(HERE)) return NodeHost.readFile(path);
    const read = () => noted("content", path, readFile(path), digest);
    await read();
    const file = await NodeHost.readFile(path);
    await read();
    return file;
  },
  stat: (path) => noted("kind", path, NodeHost.stat(path), kind),
  realpath: (path) => noted("real", path, NodeHost.realpath(path), String),
  // The users' own JavaScript may read anything.
  getJsImport(path) {
    note("content", path, "unknowable");
    return NodeHost.getJsImport(path);
  },
};
