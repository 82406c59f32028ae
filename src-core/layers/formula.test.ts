import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRecipe } from '../document/recipe';
import { KnollError } from '../errors';
import type { Grid } from '../field/grid';
import { wholeRect } from '../field/rect';
import { heightsOf, landOf, largestGap, tabulate } from './fixtures/land';
import { checkFormula, formula, formulaExamples } from './formula';
import { createLayer } from './layer';

const grid: Grid = { width: 5, height: 4, cellSize: [2, 3] };
const layerOf = (expression: string) => createLayer(formula, { expression }, { blend: 'replace' });

test.each<[string, (x: number, z: number, h: number) => number]>([
  ['-x^2', (x) => -(x ** 2)],
  ['(-x)**2 + 2^3^2 + 2^-1', (x) => x * x + 512.5],
  ['x - z - 1 - -h / 2 / 4', (x, z, h) => x - z - 1 + h / 8],
  ['1.5e1 + .5 + 2. + 1E-1 * e', () => 17.5 + Math.E / 10],
  ['x > 2 && z <= 3 || !x ? h : z == 6 ?.5 : 2', (x, z, h) => ((x > 2 && z <= 3) || !x ? h : z === 6 ? 0.5 : 2)],
  ['if(x != 0, 1 / x, 7)', (x) => (x ? 1 / x : 7)],
  ['max(x, z, 4) + hypot(x, z, 1)', (x, z) => Math.max(x, z, 4) + Math.hypot(x, z, 1)],
  ['mod(-1, 3) + x % 3 + clamp(z, 1, 5)', (x, z) => 2 + (x % 3) + Math.min(5, Math.max(1, z))],
  [' SIN(X)\n* cos(Pi * z) ', (x, z) => Math.sin(x) * Math.cos(Math.PI * z)],
])('evaluates %j', (expression, expected) => {
  const land = landOf(
    grid,
    tabulate(grid, (x, z) => x * z + 1),
  );
  const heights = heightsOf(grid, land, layerOf(expression));
  expect(
    largestGap(
      heights,
      tabulate(grid, (x, z) => expected(x, z, x * z + 1)),
    ),
  ).toBeLessThan(1e-4);
});

test.each([
  ['', 1, 1, 'empty'],
  ['x +\n  foo', 7, 3, 'unknown name "foo"'],
  ['2 * random()', 5, 6, 'no function "random"'],
  ['constructor(1)', 1, 11, 'no function'],
  ['1 + sin', 5, 3, 'in brackets'],
  ['1 + sin(x, z)', 5, 3, 'takes 1 argument, not 2'],
  ['min(x)', 1, 3, '2 or more'],
  ['sin(x + (z)', 4, 1, 'never closed'],
  ['x + z)', 6, 1, 'never opened'],
  ['x + * z', 5, 1, 'unexpected "*"'],
  ['x + ', 3, 1, 'ends too soon'],
  ['2x', 2, 1, 'operator'],
  ['max(1 20)', 7, 2, 'operator'],
  ['1,5 * x', 2, 1, 'decimals'],
  ['1 < x < 5', 7, 1, '&&'],
  ['h = 3', 3, 1, '=='],
  ['x.length', 2, 1, 'unexpected "."'],
  ['"a"', 1, 1, 'unexpected'],
  ['x; z', 2, 1, 'unexpected ";"'],
  ['1e999', 1, 5, 'too large'],
  [`${'('.repeat(33)}x${')'.repeat(33)}`, 33, 1, 'deep'],
  [`${'x^'.repeat(101)}x`, 202, 1, 'at most 100'],
  [`${'x+'.repeat(1000)}x`, 2001, 1, 'at most 2000'],
])('mistake %# is marked where it is', (expression, column, length, message) => {
  expect(checkFormula(expression)).toEqual({ column, length, message: expect.stringContaining(message) });
});

test('the deepest and longest formulas that are allowed work', () => {
  const deep = `${'abs('.repeat(32)}${'1?'.repeat(50)}${'1^'.repeat(50)}x${':0'.repeat(50)}${')'.repeat(32)}`;
  expect(heightsOf(grid, layerOf(deep))[1]).toBe(1);
  expect(heightsOf(grid, layerOf(`${'z+'.repeat(999)}x`))[6]).toBe(999 * 3 + 2);
});

test('any text gives finite heights, or a mistake that lies within it', () => {
  const piece = fc.constantFrom(...'x z h 1 . e ( ) , + - * / ^ ? : < = sin max é 😀'.split(' '), ' ');
  fc.assert(
    fc.property(fc.string({ unit: piece, minLength: 1, maxLength: 7 }), (text) => {
      const mistake = checkFormula(text);
      if (mistake) return mistake.column >= 1 && mistake.column - 1 + mistake.length <= text.length;
      try {
        return heightsOf(grid, layerOf(text)).every(Number.isFinite);
      } catch (error) {
        return error instanceof KnollError && error.message.includes('not finite');
      }
    }),
    { numRuns: 1000 },
  );
});

test('a recipe names the column, and a value that is not finite names its position', () => {
  expect(() => parseRecipe({ layers: [{ kind: 'formula', expression: 'x + y' }] })).toThrow('column 5: unknown name');
  expect(() => heightsOf(grid, layerOf('1 / hypot(x - 4, z - 6)'))).toThrow('not finite at x = 4, z = 6');
  expect(() => heightsOf(grid, layerOf('10^(x * 10)'))).toThrow('not finite at x = 4, z = 0');
  expect(() => heightsOf(grid, layerOf('x +'))).toThrow(KnollError);
});

test('it reads the land beneath only for h', () => {
  expect(formula.reads!(layerOf('tanh(x)'), grid, wholeRect(grid))).toEqual([]);
  expect(formula.reads!(layerOf('tanh(h)'), grid, wholeRect(grid))).toEqual([wholeRect(grid)]);
});

test.each([1e-3, 4, 1e4])('every example has relief in proportion to cells of %d m', (cell) => {
  const on: Grid = { width: 65, height: 49, cellSize: [cell, cell] };
  for (const { expression } of formulaExamples(on)) {
    const heights = heightsOf(
      on,
      landOf(
        on,
        tabulate(on, (x) => x / 4),
      ),
      layerOf(expression),
    );
    const relief = (Math.max(...heights) - Math.min(...heights)) / (64 * cell);
    expect(relief, expression).toBeGreaterThan(0.02);
    expect(relief, expression).toBeLessThan(0.3);
  }
});
