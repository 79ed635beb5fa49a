// Keeps the compiler from spoiling a number.
import { Numeric } from "#compiler";

const spellings = new Map();

/** Returns a numeric value as JSON text, exactly as it was meant. */
export function spell(numeric) {
  const number = numeric.asNumber();
  return spellings.get(number) ?? String(number);
}

/** As `spell`, for a literal that has not been protected. */
export function spellLiteral({ value, valueAsString }) {
  if (String(value) === valueAsString) return valueAsString;
  return spoilt(valueAsString) ?? String(Number.isFinite(value) ? value : Numeric(valueAsString).asNumber());
}

/** Returns the JSON of a literal that no double holds exactly, or undefined. */
function spoilt(literal) {
  if (/^\d{1,15}$/.test(literal)) return undefined;
  const [, sign, digits] = /^([-+]?)(.*)$/.exec(literal);
  const number = Number(digits);
  if (number < 2 ** 53 && Numeric(digits).asNumber() === number) return undefined;
  const whole = /^(\d+|0[xb].*)$/i.test(digits);
  return (sign === "-" ? "-" : "") + (whole ? BigInt(digits) : digits.replace(/^0+(?=\d)/, ""));
}

// The compiler hands decorators doubles, and stops at a number that is none. Such a literal is
// swapped for a harmless one of the same sort, which `spell` swaps back.
export function protect(node) {
  const text = spoilt(node.valueAsString);
  if (!text) return;
  const start = (text.startsWith("-") ? "-" : "") + (/^-?\d+$/.test(text) ? "" : "0.");
  const standIn = Number(`${start}7700770077${10001 + spellings.size * 2}`);
  spellings.set(standIn, text);
  Object.assign(node, { value: standIn, valueAsString: String(standIn) });
}
