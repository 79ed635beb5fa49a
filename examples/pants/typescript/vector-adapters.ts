import { compare, latest } from "./versions";

export const vectorAdapters = {
  "Versions.compare": {
    invoke: (input: { a: string; b: string }) => compare(input.a, input.b),
  },
  "Versions.latest": {
    invoke: (input: { versions: string[] }) => latest(input.versions),
  },
};
