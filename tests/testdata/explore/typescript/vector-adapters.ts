// What one would write in TypeScript. Each function differs from its Python twin somewhere.
const functions: Record<string, (input: any) => unknown> = {
  length: ({ text }) => text.length,
  round: ({ number }) => Math.round(number),
  remainder: ({ number, by }) => number % by,
  sort: ({ numbers }) => [...numbers].sort(),
  trim: ({ text }) => text.trim(),
  encode: ({ text }) => encodeURIComponent(text),
  keys: ({ table }) => Object.keys(table),
  limit: ({ name, most }) => `${name}:${most ?? 10}`,
  replace: (input) => input.text.replace(input.old, input.new),
  double: ({ number }) => number << 1,
};

export const vectorAdapters = Object.fromEntries(
  Object.entries(functions).map(([name, invoke]) => [`Utils.${name}`, { invoke }]),
);
