// Release numbers, in order.

function parse(text: string): number[] {
  if (!/^\d+\.\d+\.\d+$/.test(text)) throw new Error("bad-version");
  return text.split(".").map(Number);
}

/** Returns -1, 0 or 1. */
export function compare(a: string, b: string): number {
  const [left, right] = [parse(a), parse(b)];
  return Math.sign(left.map((part, i) => part - right[i]).find(Boolean) ?? 0);
}

/** Returns the newest release, and its major number. */
export function latest(versions: string[]) {
  const version = versions.reduce((a, b) => (compare(a, b) < 0 ? b : a));
  return { version, major: parse(version)[0] };
}
