/** A value does not fit its type. `pointer` is the JSON Pointer of the place. */
export class ShapeError extends TypeError {
  override readonly name = "ShapeError";
  /** No vector's `expectedError` matches it. */
  readonly vectorFault = true;
  readonly problem: string;
  readonly pointer: string;

  constructor(problem: string, pointer = "") {
    super(`${problem} at ${pointer || "the top level"}`);
    this.problem = problem;
    this.pointer = pointer;
  }
}

type _Convert<T> = (value: unknown) => T;
type _Members = Record<string, unknown>;

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function mismatch(wanted: string, value: unknown): never {
  const found = typeof value === "number" ? value : kindOf(value).toLowerCase();
  throw new ShapeError(`expected ${wanted}, found ${found}`);
}

function within<T>(
  step: string | number,
  item: (value: never) => T,
  value: unknown,
): T {
  try {
    return item(value as never);
  } catch (error) {
    if (!(error instanceof ShapeError)) throw error;
    const escaped = String(step).replaceAll("~", "~0").replaceAll("/", "~1");
    throw new ShapeError(error.problem, `/${escaped}${error.pointer}`);
  }
}

function object(value: unknown): _Members {
  const fits = Object.prototype.toString.call(value) === "[object Object]";
  return fits ? (value as _Members) : mismatch("an object", value);
}

/** What every object inherits, such as `constructor`, is no member. */
function read(from: _Members, key: string): unknown {
  const value = from[key];
  const suspect = typeof value === "function" || key === "__proto__";
  return suspect && !Object.hasOwn(from, key) ? undefined : value;
}

function member<T>(
  from: _Members,
  key: string,
  item: (value: never) => T,
  fallback?: unknown,
): T {
  const value = read(from, key);
  return within(key, item, value === undefined ? fallback : value);
}

function oneOf<T extends string>(...choices: T[]): _Convert<T> {
  return (value) =>
    choices.includes(value as T)
      ? (value as T)
      : mismatch(`one of ${JSON.stringify(choices)}`, value);
}

/** Past 2^53 the result is a bigint, and otherwise a number. */
function integer(low: bigint, high: bigint): _Convert<number | bigint> {
  const [least, most] = [Number(low), Number(high)];
  return (value) => {
    if (typeof value === "number" && Number.isSafeInteger(value)) {
      if (least <= value && value <= most) return value;
    } else if (typeof value === "bigint" || Number.isInteger(value)) {
      const exact = BigInt(value as number | bigint);
      const isSmall = -(2n ** 53n) <= exact && exact <= 2n ** 53n;
      if (low <= exact && exact <= high) return isSmall ? Number(exact) : exact;
    }
    return mismatch(`an integer from ${low} to ${high}`, value);
  };
}

function float64(value: unknown): number {
  const number = typeof value === "bigint" ? Number(value) : value;
  return Number.isFinite(number)
    ? (number as number)
    : mismatch("a finite number", value);
}

function array<T>(item: (value: never) => T): _Convert<T[]> {
  return (value) => {
    if (!Array.isArray(value)) return mismatch("an array", value);
    // Spreading fills the holes that `map` would skip.
    return [...value].map((each, index) => within(index, item, each));
  };
}

function record<T>(item: (value: never) => T): _Convert<Record<string, T>> {
  return (value) =>
    Object.fromEntries(
      Object.entries(object(value))
        .filter(([, each]) => each !== undefined)
        .map(([key, each]) => [key, within(key, item, each)]),
    );
}

function anyJson(given: unknown): unknown {
  if (given == null) return null;
  if (["string", "boolean", "bigint"].includes(typeof given)) return given;
  if (given instanceof Date) float64(given.getTime());
  const { toJSON } = given as _Members;
  if (typeof toJSON === "function") return anyJson(toJSON.call(given));
  if (typeof given === "number") return float64(given);
  if (Array.isArray(given)) return array(anyJson)(given);
  return kindOf(given) === "Object"
    ? record(anyJson)(given)
    : mismatch("a JSON value", given);
}

/** What the functions that load and save are made of. Each throws ShapeError. */
export const convert = {
  string: (value: unknown) =>
    typeof value === "string" ? value : mismatch("a string", value),
  boolean: (value: unknown) =>
    typeof value === "boolean" ? value : mismatch("a boolean", value),
  int8: integer(-128n, 127n) as _Convert<number>,
  int16: integer(-32768n, 32767n) as _Convert<number>,
  int32: integer(-(2n ** 31n), 2n ** 31n - 1n) as _Convert<number>,
  int64: integer(-(2n ** 63n), 2n ** 63n - 1n),
  uint8: integer(0n, 255n) as _Convert<number>,
  uint16: integer(0n, 65535n) as _Convert<number>,
  uint32: integer(0n, 2n ** 32n - 1n) as _Convert<number>,
  uint64: integer(0n, 2n ** 64n - 1n),
  float64,
  unknown: anyJson,
  nullable:
    <T>(item: (value: never) => T): _Convert<T | null> =>
    (value) =>
      value == null ? null : item(value as never),
  array,
  record,
  object,
  member,
  oneOf,
};
