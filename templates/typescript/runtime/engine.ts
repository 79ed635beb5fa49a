/** Sees the JSON of a model and its path, and returns it or something in its place. */
export type Hook = (json: unknown, path: string) => unknown;

interface Field {
  key: string;
  of: string;
  when: "required" | "optional" | "clearable" | "default";
  member?: string;
}

/** How one type loads and saves. `is` says which of the other members it has. */
interface Entry {
  is: string;
  of: string;
  expects: string;
  min?: number | bigint;
  max?: number | bigint;
  values?: unknown[];
  aliases?: Record<string, string>;
  patterns?: string[];
  states: number[][];
  quoted?: boolean;
  keyedBy?: string;
  entries: Members;
  shorthand?: string;
  fields: Field[];
  rest?: Field;
  tags?: Record<string, string>;
  tagMembers?: Record<string, string>;
  coerce?: Members;
  wire?: Record<string, Record<string, string>>;
  internal?: boolean;
  makes: string;
  template: unknown;
  key: string;
  keyMembers: string[];
  cases: Record<string, string> | Case[];
  otherwise?: string;
  untagged?: string;
}

type Case = { name: string; of: string };
type Entries = Record<string, Entry>;
/** The plain form of a model. That of a union or a choice has a name before the value. */
type Fields = Map<string, unknown>;
type Named = [name: string, value: unknown];

function open(value: unknown, kind: string, path: Path): void {
  if (kindOf(value) !== kind) throw new ShapeError(path, `expected an ${kind}`);
  checkDepth(path);
}

function checkDepth(path: Path): void {
  if (path.length >= MOST_DEPTH) {
    throw new ShapeError(path, `it is nested more than ${MOST_DEPTH} deep`);
  }
}

function openObject(value: unknown, path: Path): Fields {
  open(value, "object", path);
  return membersOf(value as object);
}

function openArray(value: unknown, path: Path): unknown[] {
  open(value, "array", path);
  return itemsOf(value as unknown[]);
}

function mapped(
  members: Fields,
  convert: (value: unknown, key: string) => unknown,
): Members {
  for (const [key, value] of members) members.set(key, convert(value, key));
  return objectOf(members);
}

function anyJson(given: unknown, path: Path): unknown {
  const isBadDate = given instanceof Date && Number.isNaN(given.getTime());
  const value = hasToJson(given) && !isBadDate ? given.toJSON() : given;
  switch (kindOf(value)) {
    case "invalid":
      throw new ShapeError(path, "expected a JSON value");
    case "array":
      return openArray(value, path).map((v, i) => anyJson(v, [...path, i]));
    case "object":
      return mapped(openObject(value, path), (v, k) =>
        anyJson(v, [...path, k]),
      );
    case "fraction":
      return Number(bare(value));
  }
  return bare(value) ?? null;
}

function expect(holds: boolean, entry: Entry, path: Path): asserts holds {
  if (!holds) throw new ShapeError(path, `expected ${entry.expects}`);
}

function within(entry: Entry, measure: number | bigint): boolean {
  return (entry.min ?? measure) <= measure && measure <= (entry.max ?? measure);
}

/** Runs an automaton. A state is whether it accepts, then (low, high, next)s. */
function matches(states: number[][], text: string): boolean {
  let state = states[0]!;
  for (const character of text) {
    const point = character.codePointAt(0)!;
    let at = 1;
    while (at < state.length && (point < state[at]! || point > state[at + 1]!))
      at += 3;
    if (at >= state.length) return false;
    state = states[state[at + 2]!]!;
  }
  return state[0] === 1;
}

/** Copies a template, in which a string that is exactly `{key}` is that value. */
function fill(template: unknown, values: Fields): unknown {
  if (Array.isArray(template)) {
    return arrayOf(itemsOf(template).map((each) => fill(each, values)));
  }
  if (kindOf(template) === "object") {
    return mapped(membersOf(template as object), (each) => fill(each, values));
  }
  const key = typeof template === "string" && /^\{(.*)\}$/s.exec(template)?.[1];
  return key && values.has(key) ? values.get(key) : template;
}

/** Fills in the template for the JSON type of a value, if there is one. */
function coerced(templates: Members | undefined, value: unknown): unknown {
  const template = templates?.[kindOf(value)];
  return template ? fill(template, new Map([["value", value]])) : value;
}

/** Returns the name of the entry that a union has for a tag. */
function variantFor(entry: Entry, tag: unknown): string | undefined {
  if (tag === undefined) return entry.untagged;
  if (typeof tag !== "string") return undefined;
  return own(entry.cases as Record<string, string>, tag) ?? entry.otherwise;
}

/** Of the cases that convert, takes the first that ignores the fewest keys. */
function closest(
  entry: Entry,
  path: Path,
  convert: (of: string) => [value: unknown, dropped: number],
): [best: Named, dropped: number] {
  let best: [Named, number] | undefined;
  for (const { name, of } of entry.cases as Case[]) {
    try {
      const [value, dropped] = convert(of);
      if (!best || dropped < best[1]) best = [[name, value], dropped];
      if (dropped === 0) break;
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
    }
  }
  expect(best !== undefined, entry, path);
  return best;
}

function caseOf(entry: Entry, name: string): string {
  return (entry.cases as Case[]).find((each) => each.name === name)!.of;
}

/** What loading and saving have in common. `hook` sees the JSON of each model. */
abstract class Walk {
  protected readonly table: Entries;
  protected readonly hook: Hook | undefined;

  constructor(table: Entries, hook?: Hook) {
    this.table = table;
    this.hook = hook;
  }

  walk(name: string, value: unknown, path: Path = []): unknown {
    const entry = this.table[name]!;
    switch (entry.is) {
      case "any":
        return anyJson(value, path);
      case "nullable":
        return value == null ? null : this.walk(entry.of, value, path);
      case "record": {
        const members = openObject(value, path);
        expect(within(entry, members.size), entry, path);
        return mapped(members, (v, k) => this.walk(entry.of, v, [...path, k]));
      }
      case "array":
        return this.array(entry, value, path);
      case "model":
      case "union":
        return this.model(entry, value, path);
      case "choice":
        return this.choice(entry, value, path);
    }
    return this.scalar(entry, value, path);
  }

  protected abstract model(entry: Entry, value: unknown, path: Path): unknown;

  protected abstract choice(entry: Entry, value: unknown, path: Path): unknown;

  protected array(entry: Entry, value: unknown, path: Path): unknown {
    const items = openArray(value, path);
    expect(within(entry, items.length), entry, path);
    return arrayOf(items.map((v, i) => this.walk(entry.of, v, [...path, i])));
  }

  protected scalar(entry: Entry, given: unknown, path: Path): unknown {
    const kind = kindOf(given);
    let value = bare(given);
    let fits = entry.is === kind;
    if (entry.is === "float" || entry.is === "decimal") {
      fits = kind === "integer" || kind === "fraction";
      if (fits) value = Number(value);
      fits &&= within(entry, value as number);
    } else if (fits && typeof value === "string") {
      const text = own(entry.aliases, value) ?? value;
      const isBounded = "min" in entry || "max" in entry;
      fits = !isBounded || within(entry, [...text].length);
      for (const name of entry.patterns ?? []) {
        fits &&= matches(this.table[name]!.states, text);
      }
      value = text;
    } else if (fits && kind === "integer") {
      value = typeof value === "bigint" ? narrowed(value) : value || 0;
      fits = within(entry, value as number | bigint);
    }
    expect(fits && (entry.values?.includes(value) ?? true), entry, path);
    return entry.is === "decimal" ? given : value;
  }

  /** Returns the number that a string spells. */
  protected unquoted(entry: Entry, text: unknown, path: Path): unknown {
    NUMBER.lastIndex = 0;
    expect(typeof text === "string", entry, path);
    expect(NUMBER.exec(text)?.[0] === text, entry, path);
    return numberOf(text);
  }
}

/** Turns JSON values into the plain form. */
class Loading extends Walk {
  #dropped = 0;

  /** A decimal becomes its text. */
  protected override scalar(entry: Entry, given: unknown, path: Path) {
    const number = entry.quoted ? this.unquoted(entry, given, path) : given;
    const value = super.scalar(entry, number, path);
    return entry.is === "decimal" ? stringifyJson(value) : value;
  }

  /** A named collection may be an object. */
  protected override array(entry: Entry, value: unknown, path: Path) {
    const { keyedBy } = entry;
    if (keyedBy === undefined || kindOf(value) !== "object") {
      return super.array(entry, value, path);
    }
    const members = openObject(value, path);
    expect(within(entry, members.size), entry, path);
    return [...members].map(([key, each]) => {
      const item = openObject(coerced(entry.entries, each), [...path, key]);
      const named = objectOf(new Map([[keyedBy, key], ...item]));
      return this.walk(entry.of, named, [...path, key]);
    });
  }

  /** The hook comes first, then coercion, then dispatch on tags. */
  protected model(entry: Entry, value: unknown, path: Path): unknown {
    if (this.hook && !entry.internal) {
      const hooked = this.hook(bare(value), shown(path));
      if (hooked !== bare(value)) value = hooked;
    }
    const members = openObject(coerced(entry.coerce, value), path);
    let variant: string | undefined;
    while (entry.is === "union") {
      variant = variantFor(entry, members.get(entry.key));
      expect(variant !== undefined, entry, [...path, entry.key]);
      entry = this.table[variant]!;
    }
    const fields = this.#fields(entry, members, path);
    return variant === undefined ? fields : [variant, fields];
  }

  #fields(entry: Entry, others: Fields, path: Path): Fields {
    const plain: Fields = new Map();
    for (const [key, tag] of Object.entries(entry.tags ?? {})) {
      if (others.has(key) && others.get(key) !== tag) {
        throw new ShapeError([...path, key], `expected ${stringifyJson(tag)}`);
      }
      others.delete(key);
    }
    for (const field of entry.fields) {
      const { key, of, when } = field;
      let given = others.get(key);
      if (!others.delete(key)) {
        if (when === "required") {
          throw new ShapeError([...path, key], "it is missing");
        }
        if (when !== "default") continue;
        given = membersOf(field).get("default");
      }
      if (given !== null || when !== "optional") {
        plain.set(key, this.walk(of, given, [...path, key]));
      }
    }
    const { rest } = entry;
    if (!rest) {
      this.#dropped += others.size;
    } else {
      const record = this.walk(rest.of, objectOf(others), path);
      if (others.size) plain.set(rest.key, record);
    }
    return plain;
  }

  protected choice(entry: Entry, value: unknown, path: Path): unknown {
    const [best, dropped] = closest(entry, path, (of) => {
      const trial = new Loading(this.table, this.hook);
      return [trial.walk(of, value, path), trial.#dropped];
    });
    this.#dropped += dropped;
    return best;
  }
}

/** Turns the plain form into JSON values, and checks it as loading would. */
class Saving extends Walk {
  readonly #context: SaveContext;

  constructor(table: Entries, context: SaveContext = {}) {
    super(table, context.postSave);
    this.#context = context;
  }

  /** A decimal's text becomes a number. */
  protected override scalar(entry: Entry, given: unknown, path: Path) {
    if (entry.is === "decimal") given = this.unquoted(entry, given, path);
    const value = super.scalar(entry, given, path);
    return entry.quoted ? stringifyJson(value) : value;
  }

  /** A named collection becomes an object, if every item has a name of its own. */
  protected override array(entry: Entry, value: unknown, path: Path) {
    const items = super.array(entry, value, path) as Members[];
    const { keyedBy, shorthand } = entry;
    if (keyedBy === undefined) return items;
    const keyed: Fields = new Map();
    for (const item of items) {
      const members = openObject(item, path);
      const name = members.get(keyedBy);
      members.delete(keyedBy);
      if (name === "") delete item[keyedBy];
      else if (typeof name === "string") keyed.set(name, members);
    }
    const { collectionFormat, useShorthand = true } = this.#context;
    if (collectionFormat === "array" || keyed.size < items.length) return items;
    return mapped(keyed, (each) => {
      const members = each as Fields;
      const short = shorthand && useShorthand && members.size === 1;
      const only = short ? members.get(shorthand) : undefined;
      const collapses = only !== undefined && kindOf(only) in entry.entries;
      return collapses ? only : objectOf(members);
    });
  }

  /** Tags come first, then fields, then the other keys, and then the hook. */
  protected model(entry: Entry, value: unknown, path: Path): unknown {
    if (entry.is === "union") {
      entry = this.table[(value as Named)[0]]!;
      value = (value as Named)[1];
    }
    const plain = value as Fields;
    const saved: Fields = new Map(Object.entries(entry.tags ?? {}));
    for (const { key, of, when } of entry.fields) {
      if (when === "optional" && plain.get(key) == null) continue;
      if (when !== "clearable" || plain.has(key)) {
        saved.set(key, this.walk(of, plain.get(key), [...path, key]));
      }
    }
    const { rest } = entry;
    const others = rest && this.walk(rest.of, plain.get(rest.key) ?? {}, path);
    for (const [key, each] of others ? membersOf(others) : []) {
      if (saved.has(key) || entry.fields.some((field) => field.key === key)) {
        throw new ShapeError([...path, key], "it is the key of a field");
      }
      saved.set(key, each);
    }
    const json = objectOf(saved);
    return this.hook && !entry.internal ? this.hook(json, shown(path)) : json;
  }

  protected choice(entry: Entry, value: unknown, path: Path): unknown {
    const [name, plain] = value as Named;
    return this.walk(caseOf(entry, name), plain, path);
  }
}
