// Feature flags. A user must land in the same bucket whichever SDK asks.

export interface Flag {
  key: string;
  percent: number;
  allow?: string[];
  deny?: string[];
}

export interface Decision {
  on: boolean;
  reason: "denied" | "allowed" | "rollout";
}

export class FlagError extends Error {}

/** Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100. */
export function bucket(flag: string, user: string): number {
  if (!user) throw new FlagError("empty-user");
  let state = 2166136261;
  for (const byte of new TextEncoder().encode(`${flag}:${user}`)) {
    state = Math.imul(state ^ byte, 16777619) >>> 0;
  }
  return state % 100;
}

/** Decides whether a flag is on for a user, and says why. */
export function evaluate(flag: Flag, user: string): Decision {
  if (flag.percent < 0 || flag.percent > 100) {
    throw new FlagError("bad-percent");
  }
  if (flag.deny?.includes(user)) return { on: false, reason: "denied" };
  if (flag.allow?.includes(user)) return { on: true, reason: "allowed" };
  return { on: bucket(flag.key, user) < flag.percent, reason: "rollout" };
}

/** Returns the keys of the flags that are on for a user. */
export async function enabled(
  fetchFlags: () => Promise<Flag[]>,
  user: string,
): Promise<string[]> {
  const flags = await fetchFlags();
  return flags.filter((flag) => evaluate(flag, user).on).map(({ key }) => key);
}
