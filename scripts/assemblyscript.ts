import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { writeFile } from 'atomically';
import type { Plugin } from 'vite';

const KERNELS = 'src-core/kernels';
const CACHE = 'node_modules/.cache/assemblyscript';
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--uncheckedBehavior', 'always'];

/** A call in an inner loop spills every vector, and `@inline` on a function is not TypeScript that other tools read. */
function inlineFunctions(source: string): string {
  return source.replaceAll(/^(export )?function /gm, '@inline $&');
}

async function compile(entry: string): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary: Uint8Array = new Uint8Array();
  const stderr = asc.createMemoryStream();
  const { error } = await asc.main([relative('.', entry), '--outFile', 'kernel.wasm', ...FLAGS], {
    stderr,
    readFile: (name) => (existsSync(name) ? inlineFunctions(readFileSync(name, 'utf8')) : null),
    writeFile: (_name, contents) => {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error) throw new Error(`${entry} does not compile: ${error.message}\n${stderr.toString()}`);
  return binary;
}

/**
 * Makes `import instantiate from './name.as.ts?wasm'` a function that starts that kernel and returns its exports.
 * The bytes are part of the bundle, so no platform has a file to fetch. A kernel may import other `*.as.ts` files.
 */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    load: {
      filter: { id: /\.as\.ts\?wasm$/ },
      async handler(id) {
        const entry = id.slice(0, -'?wasm'.length);
        const sources = readdirSync(KERNELS, { recursive: true, encoding: 'utf8' })
          .filter((name) => name.endsWith('.as.ts'))
          .map((name) => join(process.cwd(), KERNELS, name));
        for (const source of sources) this.addWatchFile(source);

        const hash = createHash('sha256').update(entry);
        for (const input of [...sources, 'scripts/assemblyscript.ts', 'node_modules/assemblyscript/package.json']) {
          hash.update(readFileSync(input));
        }
        const cached = join(CACHE, `${hash.digest('hex')}.wasm`);
        if (!existsSync(cached)) await writeFile(cached, await compile(entry));

        const bytes = `new Uint8Array([${readFileSync(cached).join()}])`;
        const imports = `{ env: { abort() { throw new RangeError('A kernel asked for too much memory'); } } }`;
        return `export default () => new WebAssembly.Instance(new WebAssembly.Module(${bytes}), ${imports}).exports;`;
      },
    },
  };
}
