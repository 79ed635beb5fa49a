/** As JSON.parse, but an integer past 2^53 becomes a bigint. */
export function parseJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  // V8 searches ten times as fast when the first digits are spelt out.
  if (!/(?<![\d.])\d\d\d\d\d\d\d\d\d{8}/.test(text)) return rounded;
  // Not every engine shows a reviver the source, so a second copy has long integers as strings.
  let inString = false;
  const quoted = text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return !inString && /^-?\d{16,40}$/.test(token) ? `"${token}"` : token;
  });
  return restored(rounded, JSON.parse(quoted));
}

function restored(rounded: unknown, spelled: unknown): unknown {
  if (typeof rounded === "number" && typeof spelled === "string") {
    const exact = BigInt(spelled);
    return exact > 2n ** 53n || exact < -(2n ** 53n) ? exact : rounded;
  }
  if (typeof rounded === "object" && rounded !== null) {
    const members = rounded as _Members;
    for (const key of Object.keys(members)) {
      members[key] = restored(members[key], (spelled as _Members)[key]);
    }
  }
  return rounded;
}

/** Writes a saved value. JSON.stringify would throw at a bigint. */
export function stringifyJson(json: unknown): string {
  if (!holdsBigint(json)) return JSON.stringify(json);
  if (typeof json === "bigint") return String(json);
  if (Array.isArray(json)) return `[${json.map(stringifyJson).join(",")}]`;
  const members = Object.entries(json as _Members).map(
    ([key, each]) => `${JSON.stringify(key)}:${stringifyJson(each)}`,
  );
  return `{${members.join(",")}}`;
}

function holdsBigint(json: unknown): boolean {
  return typeof json === "object" && json !== null
    ? Object.values(json).some(holdsBigint)
    : typeof json === "bigint";
}
