import { expect, test } from 'vitest';
import type { Raster } from '../format';
import { decodeJson } from './json';

// It hands anything but a JSON object to the reader of plain text.
const decode = (text: string) => decodeJson(Buffer.from(text), {}) as Promise<Raster>;

test.each(
  Object.entries({
    spreadsheet: '\uFEFF81.5,-2,1400\r\n7,50.25,6\r\n,,\r\n',
    'old Mac lines': '81.5,-2,1400\r7,50.25,6',
    'decimal commas': '81,5;-2;1.400\n7;50,25;6',
    'decimal commas and spaces': '81,5 -2 1400\n7 50,25 6',
    'quoted decimal commas': '"81,5",-2,1400\n7,"50,25",6',
    'grouped thousands': '81.5,−2,"1,400.00"\n7,50.25,6',
    'separator hint': 'sep=;\n81,5;-2;1 400;\n7;50,25;6;',
    'title and margins': 'Survey of 3 May 2021,,,\n\n,81.5,-2,1400\n,7,50.25,6',
    'column names': 'a\tb\tc\n81.5\t-2\t1400\n7\t50.25\t6',
    'fenced, with remarks': '```csv\na,b,c,note\n81.5,(2),1400,checked\n７,50.25,6,\n```',
    pandas: ',0,1,2\n0,81.5,-2,1400\n1,7,50.25,6',
    'pandas without its index': '0,1,2\n81.5,-2,1400\n7,50.25,6',
    'pandas printed': '      0   1   2\n0  81.5  -2  1400\n1  7  50.25  6',
    'R write.csv': '"","V1","V2","V3"\n"1",81.5,-2,1400\n"2",7,50.25,6',
    'R write.table': '"V1" "V2" "V3"\n"1" 81.5 -2 1400\n"2" 7 50.25 6',
    'R printed': '     [,1] [,2] [,3]\n[1,] 81.5 -2 1400\n[2,] 7 50.25 6',
    coordinates: 'y\\x,0,10,20\n100,81.5,-2,1400\n90,7,50.25,6',
    'named rows': 'north,81.5,-2,1400\nsouth,7,50.25,6',
    Markdown: '| a | b | c |\n|---|---|---|\n| 81.5 | -2 | 1400 |\n| 7 | 50.25 | 6 |',
    savetxt: '# 2 rows\n8.15e+01 -2.0e+00 1.4E3\n7 50.25 6',
    'NumPy printed': '[[81.5 -2.\n  1400.]\n [ 7. 50.25 6.]]',
    'NumPy repr': 'array([[81.5, -2., 1400.],\n [7., 50.25, 6.]], dtype=float32)',
    MATLAB: '% 1 2\nM = [81.5 -2 ...\n 1400; 7 50.25 6];',
    C: '#define W 3\nfloat h[2][W] = { /* 1,\n2 */ {81.5f, -2, 0x578}, // 9\n{7, 50.25F, 6,},\n};',
    'flat C': 'float h[2][3] = {81.5, -2, 1400, 7,\n50.25, 6};',
    Java: 'class A {\nfloat[][] h = new float[][] {\nnew float[] {81.5f, -2, 1400},\nnew float[] {7, 50.25f, 6}};\n}',
    Lua: '--[[ 1\n2 ]]\nreturn { size = {3, 2}, heights = {\n[1] = {81.5, -2, 1400},\n[2] = {7, 50.25, 6}}}',
    'bare rows': '[81.5, -2, 1400]\n[7, 50.25, 6]',
    'JSON object': '{"name": "a [1] // b", "size": [3, 2], "heights": [[81.5, -2, 1400], ["7", 50.25, 6]]}',
    'flat JSON': '{"width": 3, "height": 2, "data": [81.5, -2, 1400, 7, 50.25, 6]}',
  }),
)('%s', async (_name, text) => {
  const { width, samples } = await decode(text);
  expect([width, ...samples]).toEqual([3, 81.5, -2, 1400, 7, 50.25, 6]);
});

test.each([
  [',5,9\n3,NA,\n4,#N/A,2', [NaN, 5, 9, 3, NaN, NaN, 4, NaN, 2]],
  ['a,b,c\n1,5,\n3,4,', [1, 5, NaN, 3, 4, NaN]],
  ['1\t\t3\n4\t5\t6', [1, NaN, 3, 4, 5, 6]],
  ['[[null, 1], [NaN, 2]]', [NaN, 1, NaN, 2]],
  ['0,1,2\n100,101,102', [0, 1, 2, 100, 101, 102]],
])('%j keeps every cell', async (text, samples) => expect([...(await decode(text)).samples]).toEqual(samples));

test('the data wins over a declared size', async () => {
  const warnings = [expect.stringMatching(/declared as \[2\]\[2\]/)];
  expect(await decode('int M[2][2] ={{1,2,3},{4,5,6}};')).toMatchObject({ width: 3, height: 2, warnings });
});

test.each([
  ['1,5,3\n\n4,5\n7,8,9', /line 3 has 2 values where other rows have 3/],
  ['1,5,3,4\n4,5,6\n7,8,9', /line 1 has 4 values/],
  ['1,hill,3\n4,5,6\n7,8,9', /line 1 has "hill"/],
  ['l.5,2,3\n4,5,6\n7,8,9', /line 1 has "l.5"/],
  ['1,5,3\n#REF!,5,6\n7,8,9', /line 2 has "#REF!"/],
  ['5 m,2 m\n4 m,5 m', /line 1 has/],
  ['1,234\t5\n6\t7', /"1,234" on line 1 is ambiguous/],
  ['x,y,z\n0,0,5\n1,0,6', /list of points/],
  ['[[1, 2],\n[3, x]]', /line 2 has "x"/],
  ['[[1 2]\n ...\n [3 4]]', /left out/],
  ['[[1, 2],\n[3, 4]', /never closed/],
  ['a = [[1,2],[3,4]]\nb = [[1,2],[3,4]]', /more than one matrix/],
  ['5,2,3', /at least 2 × 2/],
  ['1,2\n'.repeat(9000), /the limit is 8193/],
  ['1\0,\0', /not UTF-8/],
  ['\n', /no rows/],
  ['{"layers": [', /not valid JSON/],
])('refusal %#', (text, message) => expect(decode(text)).rejects.toThrow(message));
