import type { Echo } from "./contracts.js";
import { echoAdapters, sampleRoundTrips } from "./generated.js";

const same = async <T>(value: T) => value;

const echo: Echo = {
  scalars: (value) => value,
  options: same,
  point3: same,
  collections: same,
  keywords: same,
  error: same,
  tree: same,
  shapes: same,
  circle: same,
  setting: same,
  maybe: (value) => value ?? null,
  add: async (in_, step) => in_ + step,
  async raise(code) {
    throw Object.assign(new Error(code), { typraVector: { code } });
  },
  async nothing() {},
  present: () => "here",
};

export const vectorAdapters = { ...echoAdapters(echo), ...sampleRoundTrips() };
