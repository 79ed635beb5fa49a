// dump.mjs reads each decorator's arguments from the type that it stands on.
const names = `vector sync runtimeCancellable effect optionalOperation sample abstract coerce
  defaultFor entryShorthand factory knownAs method parseAlias protocol`.split(/\s+/);

export const $decorators = { "": Object.fromEntries(names.map((name) => [name, () => {}])) };
