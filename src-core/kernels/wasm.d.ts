/** An AssemblyScript kernel, compiled by scripts/assemblyscript.ts. Each call starts an instance with its own memory. */
declare module '*.as.ts?wasm' {
  export default function instantiate<Exports>(): Exports & { readonly memory: { readonly buffer: ArrayBuffer } };
}
