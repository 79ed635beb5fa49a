/** Hooks, which return what they are given or something in its place. */
export interface LoadContext {
  /** Gets the raw value and the path of each model, before anything else. */
  preProcess?: Hook;
  /** Gets each model that was made. */
  postProcess?: (model: object) => object;
}

/** Hooks, and the form of named collections. */
export interface SaveContext {
  /** Gets each model. */
  preSave?: (model: object) => object;
  /** Gets the JSON and the path of each model. */
  postSave?: Hook;
  collectionFormat?: "object" | "array";
  useShorthand?: boolean;
}

function fieldsOf(entry: Entry): Field[] {
  return entry.rest ? [...entry.fields, entry.rest] : entry.fields;
}

/** Copies the plain form into the declared types. */
function typed(
  table: Entries,
  name: string,
  plain: unknown,
  context: LoadContext,
): unknown {
  const entry = table[name]!;
  const inner = (value: unknown, of = entry.of) =>
    typed(table, of, value, context);
  switch (entry.is) {
    case "nullable":
      return plain === null ? null : inner(plain);
    case "array":
      return (plain as unknown[]).map((each) => inner(each));
    case "record":
      return mapped(membersOf(plain as object), (each) => inner(each));
    case "union":
      return inner((plain as Named)[1], (plain as Named)[0]);
    case "choice":
      return inner((plain as Named)[1], caseOf(entry, (plain as Named)[0]));
    case "model": {
      const model: Members = { ...entry.tagMembers };
      for (const { key, of, member = key } of fieldsOf(entry)) {
        const value = (plain as Fields).get(key);
        if (value !== undefined) model[member] = inner(value, of);
      }
      const hook = entry.internal ? undefined : context.postProcess;
      return hook ? hook(model) : model;
    }
  }
  return plain;
}

/** Copies the declared types into the plain form. Saving checks their scalars next. */
class Flattening {
  readonly #table: Entries;
  readonly #hook: SaveContext["preSave"];
  #dropped = 0;

  constructor(table: Entries, hook?: SaveContext["preSave"]) {
    this.#table = table;
    this.#hook = hook;
  }

  walk(name: string, value: unknown, path: Path = []): unknown {
    const entry = this.#table[name]!;
    const inner = (each: unknown, step: string | number) =>
      this.walk(entry.of, each, [...path, step]);
    switch (entry.is) {
      case "nullable":
        return value == null ? null : this.walk(entry.of, value, path);
      case "array":
        return openArray(value, path).map(inner);
      case "record":
        return mapped(openObject(value, path), inner);
      case "model":
      case "union":
        return this.#model(entry, value, path);
      case "choice":
        return this.#choice(entry, value, path);
    }
    return value;
  }

  #model(entry: Entry, value: unknown, path: Path): unknown {
    open(value, "object", path);
    const hook = entry.internal ? undefined : this.#hook;
    const model = (hook ? hook(value as object) : value) as Members;
    let variant: string | undefined;
    while (entry.is === "union") {
      const tags = entry.keyMembers.map((member) => model[member]);
      const tag = tags.find((each) => each !== undefined);
      variant = variantFor(entry, tag);
      expect(variant !== undefined, entry, [...path, entry.key]);
      entry = this.#table[variant]!;
    }
    const plain: Fields = new Map();
    const others = new Set(membersOf(model).keys());
    for (const [member, tag] of Object.entries(entry.tagMembers ?? {})) {
      if (others.delete(member) && model[member] !== tag) {
        const problem = `expected ${stringifyJson(tag)}`;
        throw new ShapeError([...path, member], problem);
      }
    }
    for (const field of fieldsOf(entry)) {
      const { key, of, when, member = key } = field;
      const each = model[member];
      others.delete(member);
      if (each !== undefined && (each !== null || when !== "optional")) {
        const place = field === entry.rest ? path : [...path, key];
        plain.set(key, this.walk(of, each, place));
      } else if (when !== "optional" && when !== "clearable") {
        if (field !== entry.rest) this.walk(of, null, [...path, key]);
      }
    }
    this.#dropped += others.size;
    return variant === undefined ? plain : [variant, plain];
  }

  /** A value does not say which case it is, so that is found as in loading. */
  #choice(entry: Entry, value: unknown, path: Path): Named {
    const [best, dropped] = closest(entry, path, (of) => {
      const trial = new Flattening(this.#table);
      const plain = trial.walk(of, value, path);
      new Saving(this.#table).walk(of, plain, path);
      return [plain, trial.#dropped];
    });
    this.#dropped += dropped;
    const [name] = best;
    if (!this.#hook) return best;
    return [name, this.walk(caseOf(entry, name), value, path)];
  }
}

/** How the types of one contract library load and save. Each method throws ShapeError. */
export class Table {
  readonly #text: string;
  #parsed: Entries | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  get #entries(): Entries {
    return (this.#parsed ??= parseJson(this.#text) as Entries);
  }

  load<T>(name: string, json: unknown, context: LoadContext = {}): T {
    const loading = new Loading(this.#entries, context.preProcess);
    return typed(this.#entries, name, loading.walk(name, json), context) as T;
  }

  fromJson<T>(name: string, text: string, context?: LoadContext): T {
    return this.load(name, new Reader(text).all(), context);
  }

  save<T>(name: string, value: unknown, context?: SaveContext): T {
    return bare(this.#save(name, value, context)) as T;
  }

  toJson(name: string, value: unknown, context?: SaveContext): string {
    return stringifyJson(this.#save(name, value, context));
  }

  #save(name: string, value: unknown, context: SaveContext = {}): unknown {
    const flattening = new Flattening(this.#entries, context.preSave);
    const plain = flattening.walk(name, value);
    return new Saving(this.#entries, context).walk(name, plain);
  }

  /** Saves the fields that a provider knows, under its names for them. */
  toWire(name: string, value: unknown, provider: string): Members {
    const names = own(this.#entries[name]!.wire, provider);
    const wire: Fields = new Map();
    for (const [key, each] of membersOf(this.save(name, value))) {
      const known = own(names, key);
      if (known !== undefined) wire.set(known, each);
    }
    return objectOf(wire);
  }

  /** Whether a value has the tags of a variant. */
  hasTags(name: string, value: object): boolean {
    const tags = Object.entries(this.#entries[name]!.tagMembers ?? {});
    return tags.every(([member, tag]) => (value as Members)[member] === tag);
  }

  /** Gives the arguments that are undefined their defaults. */
  withDefaults(name: string, given: Members): Members {
    for (const field of this.#entries[name]!.fields as Field[]) {
      const { key, of, when, member = key } = field;
      if (given[member] === undefined && when === "default") {
        given[member] = this.load(of, membersOf(field).get("default"));
      }
    }
    return given;
  }

  /** Calls a factory. */
  make<T>(factory: string, given: Members): T {
    const { fields, makes, template } = this.#entries[factory]!;
    const values = membersOf(this.save(factory, given));
    for (const { key } of fields) values.set(key, values.get(key) ?? null);
    return this.load(makes, fill(template, values));
  }

  /** These three take a saved value apart and write it, with every digit of its numbers. */
  readonly membersOf = membersOf;
  readonly itemsOf = itemsOf;
  readonly stringify = stringifyJson;
}
