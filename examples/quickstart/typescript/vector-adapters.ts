import { bucket, enabled, evaluate, type Flag } from "./flags";

export const vectorAdapters = {
  "Flags.bucket": {
    invoke: (input: { flag: string; user: string }) =>
      bucket(input.flag, input.user),
  },
  "Flags.evaluate": {
    invoke: (input: { flag: Flag; user: string }) =>
      evaluate(input.flag, input.user),
  },
  "Flags.enabled": {
    invoke: (input: { flags: Flag[]; user: string }) =>
      enabled(async () => input.flags, input.user),
  },
};
