import { DECIMAL } from '../maths';

const WORDS = new Map<string, boolean | null>([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
  ...['none', 'null'].map((word) => [word, null] as const),
]);

function asJson(text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}

/** What typed text may mean for a key that now holds `current`, the likeliest first. There is always one. */
export function readingsOf(typed: string, current: unknown): unknown[] {
  const text = typed.trim();
  const words = [...asJson(text).filter((value) => typeof value === 'string'), text, text.toLowerCase()];
  // A name or a formula such as 5 stays text.
  if (typeof current === 'string') return words;

  const parts = text.replace(/^[[(](.*)[\])]$/, '$1').split(/\s*[,x×]\s*|\s+/i);
  if (parts.every((part) => DECIMAL.test(part))) {
    const numbers = parts.map(Number);
    if (numbers.length > 1) return [numbers];
    return Array.isArray(current) ? [[numbers[0], numbers[0]]] : numbers;
  }
  const word = WORDS.get(text.toLowerCase());
  return word === undefined ? [...asJson(text), ...words] : [word];
}
