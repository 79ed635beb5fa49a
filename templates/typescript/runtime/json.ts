const MOST_DEPTH = 128;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const SURROGATE = /\p{Surrogate}/u;

type Members = Record<string, unknown>;

/** A double with the digits in which it was written. */
class Digits {
  readonly text: string;
  readonly value: number;

  constructor(text: string) {
    this.text = text;
    this.value = Number(text);
  }
}

// JavaScript sorts keys such as "10", and rounds numbers. These keep what was written.
const keyOrders = new WeakMap<object, string[]>();
const spellings = new WeakMap<object, Map<string | number, Digits>>();

function bare(value: unknown): unknown {
  return value instanceof Digits ? value.value : value;
}

function noted(owner: object, step: string | number, value: unknown): unknown {
  if (!(value instanceof Digits)) return value;
  spellings.set(owner, (spellings.get(owner) ?? new Map()).set(step, value));
  return value.value;
}

function spelled(owner: object, step: string | number, value: unknown) {
  const digits = typeof value === "number" && spellings.get(owner)?.get(step);
  return digits && digits.value === value ? digits : value;
}

function put(object: Members, key: string, value: unknown): void {
  if (key !== "__proto__") {
    object[key] = value;
  } else {
    const flags = { configurable: true, enumerable: true, writable: true };
    Object.defineProperty(object, key, { ...flags, value });
  }
}

/** What every object inherits, such as `constructor`, is no member. */
function own<T>(object: Record<string, T> | undefined, key: string) {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}

function objectOf(members: Map<string, unknown>): Members {
  const object: Members = {};
  let maySort = false;
  for (const [key, value] of members) {
    put(object, key, noted(object, key, value));
    maySort ||= key < ":";
  }
  if (maySort) keyOrders.set(object, [...members.keys()]);
  return object;
}

function membersOf(object: object): Map<string, unknown> {
  const members = new Map<string, unknown>();
  const order = keyOrders.get(object);
  const keys = Object.keys(object);
  for (const key of order ? [...order, ...keys] : keys) {
    const value = own(object as Members, key);
    if (value !== undefined) members.set(key, spelled(object, key, value));
  }
  return members;
}

function arrayOf(items: unknown[]): unknown[] {
  const array: unknown[] = [];
  for (const item of items) array.push(noted(array, array.length, item));
  return array;
}

function itemsOf(array: unknown[]): unknown[] {
  // Spreading fills the holes that `map` would skip.
  return [...array].map((item, index) => spelled(array, index, item));
}

function fits64(value: bigint): boolean {
  return -(2n ** 63n) <= value && value < 2n ** 64n;
}

/** Past 2^53 an integer is a bigint, and otherwise a number. */
function narrowed(value: bigint): number | bigint {
  return -(2n ** 53n) <= value && value <= 2n ** 53n ? Number(value) : value;
}

/** Reads a literal: a 64-bit integer exactly, and any other as a double. */
function numberOf(text: string): number | bigint | Digits {
  if (/^-?\d{1,20}$/.test(text)) {
    const exact = BigInt(text);
    if (fits64(exact)) return narrowed(exact);
  }
  const digits = new Digits(text);
  return String(digits.value) === text ? digits.value : digits;
}

/** Reads strict JSON, which JSON.parse would not hold to all its rules. */
class Reader {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  all(): unknown {
    const value = this.#value(0);
    if (this.#next() !== undefined) this.#fail("there is more after the value");
    return value;
  }

  #fail(cause: string): never {
    throw new ShapeError([], `it is not JSON: ${cause}, at offset ${this.#at}`);
  }

  #next(): string | undefined {
    for (; ; this.#at++) {
      const mark = this.#text[this.#at];
      if (mark === undefined || !" \t\n\r".includes(mark)) return mark;
    }
  }

  #skip(word: string): boolean {
    const found =
      this.#next() === word[0] && this.#text.startsWith(word, this.#at);
    if (found) this.#at += word.length;
    return found;
  }

  #value(depth: number): unknown {
    if (this.#next() === '"') return this.#string();
    if (this.#skip("{")) return this.#object(depth);
    if (this.#skip("[")) {
      const items: unknown[] = [];
      this.#each(depth, "]", () => items.push(this.#value(depth + 1)));
      return arrayOf(items);
    }
    if (this.#skip("true")) return true;
    if (this.#skip("false")) return false;
    if (this.#skip("null")) return null;
    NUMBER.lastIndex = this.#at;
    const text = NUMBER.exec(this.#text)?.[0] ?? this.#fail("expected a value");
    if (!Number.isFinite(Number(text))) this.#fail("a number is not finite");
    this.#at += text.length;
    return numberOf(text);
  }

  #object(depth: number): Members {
    const members = new Map<string, unknown>();
    this.#each(depth, "}", () => {
      if (this.#next() !== '"') this.#fail("expected a key");
      const key = this.#string();
      if (members.has(key)) this.#fail("a key is repeated");
      if (!this.#skip(":")) this.#fail("expected a colon");
      members.set(key, this.#value(depth + 1));
    });
    return objectOf(members);
  }

  #each(depth: number, end: string, read: () => void): void {
    if (depth >= MOST_DEPTH) {
      this.#fail(`it is nested more than ${MOST_DEPTH} deep`);
    }
    if (this.#skip(end)) return;
    do read();
    while (this.#skip(","));
    if (!this.#skip(end)) this.#fail(`expected a comma or ${end}`);
  }

  #string(): string {
    let end = this.#at + 1;
    while (end < this.#text.length && this.#text[end] !== '"') {
      end += this.#text[end] === "\\" ? 2 : 1;
    }
    let text: string;
    try {
      text = JSON.parse(this.#text.slice(this.#at, end + 1)) as string;
    } catch {
      this.#fail("a string is malformed");
    }
    if (SURROGATE.test(text)) this.#fail("a string has a lone surrogate");
    this.#at = end + 1;
    return text;
  }
}

/** Parses strict JSON, in which an integer past 2^53 is a bigint. Throws ShapeError. */
export function parseJson(text: string): unknown {
  return bare(new Reader(text).all());
}

/** Writes a saved value, with every digit of a bigint or a decimal. */
export function stringifyJson(json: unknown): string {
  if (json instanceof Digits) return json.text;
  if (typeof json === "bigint") return String(json);
  if (Array.isArray(json)) return `[${itemsOf(json).map(stringifyJson)}]`;
  if (typeof json !== "object" || json === null || hasToJson(json)) {
    return JSON.stringify(json ?? null);
  }
  const members = [...membersOf(json)].map(
    ([key, each]) => `${JSON.stringify(key)}:${stringifyJson(each)}`,
  );
  return `{${members}}`;
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return typeof (value as Members | null)?.["toJSON"] === "function";
}

/** Returns a value's JSON type, in which a number is an integer or a fraction. */
function kindOf(value: unknown): string {
  if (value === null || value === undefined) return "null";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "string") {
    return SURROGATE.test(value) ? "invalid" : "string";
  }
  if (typeof value === "bigint") {
    return fits64(value) ? "integer" : kindOf(new Digits(String(value)));
  }
  const number = bare(value);
  if (typeof number === "number") {
    if (!Number.isFinite(number)) return "invalid";
    // Past 2^53, a double may be another integer than the one that was meant.
    const isExact = Number.isSafeInteger(number) || isBoundary(value);
    return isExact ? "integer" : "fraction";
  }
  if (Array.isArray(value)) return "array";
  const isObject = Object.prototype.toString.call(value) === "[object Object]";
  const fits = isObject && !Object.keys(value).some((k) => SURROGATE.test(k));
  return fits ? "object" : "invalid";
}

function isBoundary(value: unknown): boolean {
  return value === 2 ** 53 || value === -(2 ** 53);
}
