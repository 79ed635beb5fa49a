import { setTimeout as sleep } from "node:timers/promises";

type Invoke = (input: any, ctx: any) => unknown;

const NATIVE: Record<string, unknown> = {
  "float-one": 1.0,
  "negative-zero": -0,
  nan: NaN,
  infinity: Infinity,
  nothing: undefined,
  true: true,
  "float-2-53": 2 ** 53,
  "float-1e21": 1e21,
  "large-double": 1.2345678901234567e19,
  sum: 0.1 + 0.2,
};

const echo: Invoke = (input) => input;

const raise: Invoke = (input) => {
  throw Object.assign(new Error(input.message), { typraVector: input.payload });
};

function later(invoke: Invoke): Invoke {
  return async (input, ctx) => {
    await sleep(1);
    return invoke(input, ctx);
  };
}

const context: Invoke = (_input, ctx) => {
  const { contract, operation, provider, targetApi, doubles } = ctx;
  const { name, extra } = ctx.vector;
  return { contract, operation, provider, targetApi, doubles, name, extra };
};

const noisy: Invoke = (input) => {
  process.stdout.write('{"seq":1,"value":2}\n{"seq":');
  process.stderr.write('{"seq":1,"value":2}\n{"seq":');
  return input;
};

const misbehave: Invoke = (input) => {
  if (input === "exit-zero") process.exit(0);
  if (input === "abort") process.kill(process.pid, "SIGKILL");
  if (input === "hang") {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
  if (input === "null-dereference") return (null as any).member;
  return input;
};

function explode(): never {
  throw new Error("boom");
}

export const vectorAdapters: Record<
  string,
  { invoke: Invoke; normalize?: Invoke }
> = {
  "Probe.echo": { invoke: echo },
  "Probe.syncEcho": { invoke: echo },
  "Probe.make": { invoke: (input) => NATIVE[input] },
  "Probe.raise": { invoke: raise },
  "Probe.later": { invoke: later(echo) },
  "Probe.syncLater": { invoke: later(echo) },
  "Probe.raiseLater": { invoke: later(raise) },
  "Probe.sorted": {
    invoke: echo,
    normalize: (result: number[]) => result.sort((a, b) => a - b),
  },
  "Probe.raiseNormalized": {
    invoke: raise,
    normalize: (error) => ({ code: error.message }),
  },
  "Probe.context": { invoke: context },
  "Probe.resolve": { invoke: ($file, ctx) => ctx.resolveInput({ $file }) },
  "Probe.tamper": { invoke: (input, ctx) => (ctx.vector.expected = input) },
  "Probe.noisy": { invoke: noisy },
  "Fault.misbehave": { invoke: misbehave },
  "Fault.badNormalizer": { invoke: echo, normalize: explode },
};

export const vectorDoubles = { clock: 0 };

export const vectorCapabilities = {
  "probe:on": () => true,
  "probe:off-a": () => false,
  "probe:off-z": () => false,
  "probe:raises": explode,
};

export const vectorWaivers = {
  "Probe.unimplemented": "not yet",
  "Probe.echo:waived-and-failing": "known gap",
  "Probe.echo:waived-but-passing": "known gap",
  "Probe.echo:waived-and-unavailable": "known gap",
  "Probe.echo:waived-with-unknown-token": "known gap",
  "Fault.misbehave:waived-abort": "known crash",
};
