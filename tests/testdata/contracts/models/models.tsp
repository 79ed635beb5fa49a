// Every construct that needs the table. cases.txt says how `All` loads and saves.
import "@typra/emitter";

namespace Models;

model Named<Item> {
  name: string = "";
  ...Item;
}

/** A base that is not abstract takes the tags that no subtype claims. */
@discriminator("kind")
@coerce(string, #{ kind: "text", example: "{value}" })
@coerce(float64, #{ kind: "real", example: "{value}" })
@coerce(int32, #{ kind: "whole", example: "{value}" })
@coerce(boolean, #{ kind: "flag", example: "{value}" })
@entryShorthand("example")
model Slot {
  kind: "text" | "real" | "whole" | "flag" | "list";
  example?: unknown;
}

model ListSlot extends Slot {
  kind: "list";
  item: Slot | Named<Slot>;
}

@abstract
@discriminator("kind")
model Link {
  kind: "key" | string;
  label?: string;
}

model KeyLink extends Link {
  kind: "key";

  @sample(#{ secret: "s" })
  secret: string;
}

@abstract
@discriminator("kind")
model Part {
  kind: "text" | "image";
}

model TextPart extends Part {
  kind: "text";
  value: string;
}

@abstract
@discriminator("kind")
model Tool {
  kind: string;
  bindings?: Record<Binding> | Named<Binding>[];
}

model FunctionTool extends Tool {
  kind: "function";
  strict?: boolean = true;
}

model CustomTool extends Tool {
  kind: "*";
  url?: string;
}

@coerce(string, #{ input: "{value}" })
model Binding {
  input: string;
  note?: string;
}

@discriminator("kind")
@coerce(string, #{ kind: "{value}" })
model Format {
  kind: string = "*";
}

@discriminator("kind")
model Fish {
  age?: int32;
}

model Salmon extends Fish {
  kind: "salmon";
}

/** It has no tag of its own, so it is no variant. */
model Smolt extends Salmon {
  river: string;
}

@discriminator("species")
model Shark extends Fish {
  kind: "shark";
  species: string = "plain";
}

model SawShark extends Shark {
  species: "saw";
  teeth: int32;
}

model Titled<Item> {
  title: string;
  label?: string;
  ...Item;
}

@parseAlias("red", #["crimson", "RED"])
union Colour {
  "red",
  "green",
}

@parseAlias("chat", #["completion"])
union Api {
  "chat",
  string,
}

alias Role = "user" | "system";

enum Priority {
  low: -1,
  high: 10,
}

model Labels {
  id: string;
  ...Record<int32>;
}

model Cat {
  name: string;
  lives?: int32;
}

model Dog {
  name: string;
  breed?: string;
}

union Value {
  count: int32,
  text: string,
  list: Value[],
  Cat,
  Dog,
}

model Ring {
  shape: "ring";
  r: float64;
}

model Box {
  shape: "box";
}

union Figure {
  Ring,
  Box,
}

@discriminated(#{ envelope: "none" })
union Inline {
  cat: Cat,
  dog: Dog,
}

@minLength(2)
scalar Code extends string;

@factory("user", #{ role: "user", parts: #[#{ kind: "text", value: "{text}" }] }, #{ text: "string" })
@factory("author", #{ role: "system" }, #{ author: "string" })
@method("text", "string", "Joins the parts.")
model Message {
  role: Role = "user";
  parts: Part[];
  author?: string;
}

model Options {
  @knownAs("a", "max_tokens")
  @knownAs("b", "limit")
  maxTokens?: int32;

  @knownAs("a", "seed")
  seed?: int32;

  other?: string;
}

model Defaults {
  priority: Priority = Priority.high;
  price: decimal = 1.5;
  format: Format = #{ kind: "plain" };
  codes: string[] = #["a"];
}

model Node {
  next?: Node;
}

namespace Billing {
  model Item {
    cents: int32;
  }
}

namespace Shipping {
  model Item {
    grams: int32;
  }
}

model All {
  s?: string;
  b?: boolean;
  i8?: int8;
  i64?: int64;
  u64?: uint64;
  safe?: safeint;
  f64?: float64;
  any?: unknown;
  map?: Record<int32>;
  node?: Node;
  defaulted?: int32 = 5;
  defaults?: Defaults;
  clear?: string | null;
  clearList?: int32[] | null;
  price?: decimal;
  @encode(string) exact?: decimal;
  @encode(string) id?: int64;
  @encode("unixTimestamp", int32) stamp?: utcDateTime;
  @encode("base64url") token?: bytes;
  data?: bytes;
  when?: utcDateTime;
  day?: plainDate;
  span?: duration;
  site?: url;
  @format("uuid") uuid?: string;
  @minValue(1) @maxValueExclusive(10) small?: int32;
  @minValueExclusive(0) @maxValue(1) share?: float64;
  @maxLength(3) code?: Code;
  @pattern("^(?!x)[a-z]\\d{2}.$") matched?: string;
  @pattern("b+") found?: string;
  @minItems(1) @maxItems(2) few?: int32[];
  one?: 1;
  yes?: true;
  step?: 0.5 | 1;
  priority?: Priority;
  colour?: Colour;
  api?: Api;
  slot?: Slot;
  slots?: Record<Slot> | Named<Slot>[];
  link?: Link;
  titled?: Titled<Part>;
  part?: Part;
  tools?: Record<Tool> | Named<Tool>[];
  bindings?: Record<Binding> | Named<Binding>[];
  format?: Format | string;
  fish?: Fish;
  shark?: Shark;
  smolt?: Smolt;
  labels?: Labels;
  value?: Value;
  limit?: "none" | int32 | boolean;
  figure?: Figure;
  inline?: Inline;
  message?: Message;
  bill?: Billing.Item;
  parcel?: Shipping.Item;
}

/** Each operation returns its argument. */
interface Store {
  @sync load(value: All): All;
  save(value: Value): Value;
  list(value: Link[]): Link[];
}
