// Reads what Knoll wrote with programs that share no code with it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export type Corner = readonly [x: number, y: number, z: number];
export type Triangle = readonly [Corner, Corner, Corner];

function run(program: string, ...args: string[]): Buffer {
  return execFileSync(program, args, { maxBuffer: 2 ** 28 });
}

/** The first band of a raster by GDAL, as `values[row][column]`. */
export function readRaster(path: string): number[][] {
  const { size } = JSON.parse(run('gdalinfo', '-json', path).toString()) as { size: [number, number] };
  run('gdal_translate', '-q', '-b', '1', '-ot', 'Float32', '-of', 'ENVI', path, `${path}.floats`);
  const values = new Float32Array(new Uint8Array(readFileSync(`${path}.floats`)).buffer);
  return Array.from({ length: size[1] }, (_, row) => [...values.subarray(row * size[0], (row + 1) * size[0])]);
}

/** An image by ImageMagick, as `colours[row][column]` such as `6a7f3f`. */
export function readColours(path: string): string[][] {
  const [width, height] = run('identify', '-format', '%w %h', path).toString().split(' ').map(Number);
  const bytes = run('convert', path, '-depth', '8', 'rgb:-');
  const colourAt = (pixel: number): string => bytes.toString('hex', 3 * pixel, 3 * pixel + 3);
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => colourAt(row * width + column)),
  );
}

/** A mesh by assimp, which hands it over as a binary STL. */
export function readTriangles(path: string): Triangle[] {
  run('assimp', 'export', path, `${path}.assimp.stl`, '-fstlb');
  const bytes = readFileSync(`${path}.assimp.stl`);
  const cornerAt = (at: number): Corner => [
    bytes.readFloatLE(at),
    bytes.readFloatLE(at + 4),
    bytes.readFloatLE(at + 8),
  ];
  return Array.from({ length: bytes.readUInt32LE(80) }, (_, index) => {
    const first = 96 + 50 * index;
    return [cornerAt(first), cornerAt(first + 12), cornerAt(first + 24)];
  });
}
