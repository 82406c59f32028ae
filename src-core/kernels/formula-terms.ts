import { clamp, lerp, smoothstep } from '../maths';

export const VARIABLES = ['x', 'z', 'h'] as const;
export type Variable = (typeof VARIABLES)[number];

/** It ignores the arguments that it does not need. Noise is named, because it needs the layer's seed. */
export type Operation = ((a: number, b: number, c: number) => number) | 'noise';

/** A parsed formula. */
export type Term = number | Variable | { readonly operation: Operation; readonly operands: readonly Term[] };

export const CONSTANTS: ReadonlyMap<string, number> = new Map(Object.entries({ pi: Math.PI, e: Math.E }));

export const SIGNS: Readonly<Record<string, Operation>> = { '-': (a) => -a, '+': (a) => a, '!': (a) => Number(!a) };

export const OPERATORS: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': Math.pow,
  '<': (a, b) => Number(a < b),
  '>': (a, b) => Number(a > b),
  '<=': (a, b) => Number(a <= b),
  '>=': (a, b) => Number(a >= b),
  '==': (a, b) => Number(a === b),
  '!=': (a, b) => Number(a !== b),
  '&&': (a, b) => (a && b ? 1 : 0),
  '||': (a, b) => (a || b ? 1 : 0),
  '?': (a, b, c) => (a ? b : c),
};

/** How many arguments a function takes. One that takes several is applied to them pair by pair. */
type Signature = readonly [count: 1 | 2 | 3 | 'several', operation: Operation];

const FROM_MATH = [
  ...(['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh'] as const),
  ...(['sqrt', 'cbrt', 'exp', 'log', 'log2', 'log10', 'abs', 'sign', 'floor', 'ceil', 'round', 'trunc'] as const),
];

export const FUNCTIONS: ReadonlyMap<string, Signature> = new Map<string, Signature>([
  ...FROM_MATH.map((name): [string, Signature] => [name, [1, Math[name]]]),
  ['ln', [1, Math.log]],
  ['fract', [1, (a) => a - Math.floor(a)]],
  ['atan2', [2, Math.atan2]],
  ['pow', [2, Math.pow]],
  ['mod', [2, (a, b) => a - b * Math.floor(a / b)]],
  ['noise', [2, 'noise']],
  ['min', ['several', (a, b) => Math.min(a, b)]],
  ['max', ['several', (a, b) => Math.max(a, b)]],
  ['hypot', ['several', (a, b) => Math.sqrt(a * a + b * b)]],
  ['clamp', [3, clamp]],
  ['lerp', [3, lerp]],
  ['smoothstep', [3, (from, to, a) => (from <= to ? smoothstep(from, to, a) : 1 - smoothstep(to, from, a))]],
  ['if', [3, OPERATORS['?']]],
]);

export function uses(term: Term, variable: Variable): boolean {
  return typeof term === 'object' ? term.operands.some((operand) => uses(operand, variable)) : term === variable;
}

/**
 * Gives a function that evaluates `term` for the row that `variables` hold at the time. Only z and h may change between
 * calls, and z is the same all along a row. So a part in x alone is done once, and a part in z alone once a row.
 */
export function rowEvaluator(
  term: Term,
  variables: Readonly<Record<Variable, Float64Array>>,
  noise: (x: number, z: number) => number,
): () => Float64Array {
  if (typeof term === 'string') return () => variables[term];
  const row = new Float64Array(variables.x.length);
  if (typeof term === 'number') {
    row.fill(term);
    return () => row;
  }
  const operands = term.operands.map((operand) => rowEvaluator(operand, variables, noise));
  const operation = term.operation === 'noise' ? noise : term.operation;
  const isLevel = !uses(term, 'x') && !uses(term, 'h');
  const evaluate = (): Float64Array => {
    const [a, b = a, c = a] = operands.map((operand) => operand());
    if (isLevel) return row.fill(operation(a[0], b[0], c[0]));
    // The commonest operators get a loop each, because a call costs several times their arithmetic.
    if (operation === OPERATORS['+']) for (let i = 0; i < row.length; i++) row[i] = a[i] + b[i];
    else if (operation === OPERATORS['-']) for (let i = 0; i < row.length; i++) row[i] = a[i] - b[i];
    else if (operation === OPERATORS['*']) for (let i = 0; i < row.length; i++) row[i] = a[i] * b[i];
    else if (operation === OPERATORS['/']) for (let i = 0; i < row.length; i++) row[i] = a[i] / b[i];
    else for (let i = 0; i < row.length; i++) row[i] = operation(a[i], b[i], c[i]);
    return row;
  };
  if (uses(term, 'z') || uses(term, 'h')) return evaluate;
  evaluate();
  return () => row;
}
