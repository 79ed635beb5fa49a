import "@typra/emitter";

namespace Kitchen;

/** Ends a comment: *\/ and """ and \u000a and C:\users, <b>&amp;</b> ${x} {{ y }}. */
model Scalars {
  @doc("Two\nlines */ \"\"\" \\u000a \\")
  text: string;

  flag: boolean;
  small: int8;
  count: uint32;
  big: int64;
  huge: uint64;
  ratio: float64;
  when: utcDateTime;
  anything: unknown;
}

enum Colour {
  red,
  darkGreen: "dark green",
  `class`,
  quoted: "\"q\" \\ é",
}

model Options {
  maybe?: string;
  maybeCount?: int32;
  maybeList?: string[];
  maybeAnything?: unknown;
  orNull: string | null;
  retries: int32 = 3;
  limit: int64 = 9007199254740993;
  scale: float64 = 0.001;
  label: string = "a \"b\"\n\\ \${c} é";
  on: boolean = true;
  colour: Colour = Colour.darkGreen;
  tags: string[] = #["x"];
  fallback: string | null = "some";
  point: Point = #{ x: 1, y: 0 };
}

model Point {
  @sample(#{ x: 1 })
  @sample(#{ x: -2 })
  x: int32;

  y: int32 = 0;
}

model Point3 extends Point {
  @sample(#{ z: 0.5 })
  z: float64;
}

model Collections {
  grid: int32[][];
  byName: Record<Point>;
  holes: (string | null)[];
  sparse: Record<int32 | null>;
  bag: Record<unknown>;
  mode: "fast" | "slow";
  inline: {
    id: string;
  };
}

model Keywords {
  `class`: string;
  type: string;
  self: string;
  func: string;
  default: string;
  `import`: string;
  None: string;
  `content-type`: string;
  contentType: string;
  `1st`: string;
  keywords: string;
  load: string;
  save: string;
  hashCode: string;
  model_config: string;
  `a,b "c"`: string;

  @encodedName("application/json", "on_wire")
  renamed: string;
}

/** Types that are named like those of the languages. */
model Error {
  list: List;
}

model List {
  any: Type[];
}

model Type {}

model Tree {
  @sample(#{ children: #[#{ children: #[] }] })
  children: Tree[];

  next?: Tree;
}

@discriminator("kind")
model Shape {
  id?: string;
}

model Circle extends Shape {
  kind: "circle";

  @sample(#{ radius: 1.5 })
  radius: float64;
}

model Framed extends Shape {
  kind: "framed";
  inner: Shape;
}

model Empty extends Shape {
  kind: "no shape";
}

@discriminated
union Setting {
  number: int32,
  point: Point,
}

/** Each operation returns its argument, unless it says otherwise. */
interface Echo {
  @sync scalars(value: Scalars): Scalars;
  options(value: Options): Options;
  point3(value: Point3): Point3;
  collections(value: Collections): Collections;
  keywords(value: Keywords): Keywords;
  error(value: Error): Error;
  tree(value: Tree): Tree;
  shapes(value: Shape[]): Shape[];
  circle(value: Circle): Circle;
  setting(value: Setting): Setting;
  @sync maybe(value?: Colour): Colour | null;

  /** Returns the sum. */
  @runtimeCancellable
  add(`in`: int32, step: int32 = 1): int32;

  /** Raises an error with the payload {"code": code}. */
  @effect(#{ atomic: true })
  raise(code: string): void;

  /** Does nothing. */
  @effect(#{ nonFatal: true })
  nothing(): void;

  /** The implementations leave this out. */
  @optionalOperation
  absent(): void;

  /** Returns "here". */
  @optionalOperation
  @sync
  present(): string;
}
