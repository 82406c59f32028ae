import { parse } from 'node:path';

/** Each file's material has its own name, so that tiles keep their textures when they are imported together. */
export function materialName(library: string): string {
  return parse(library).name;
}

/** A matt material that takes its colour from the image file `texture`. */
export function mtlText(library: string, texture: string): string {
  // A name that starts with a hyphen would be read as an option.
  const image = texture.startsWith('-') ? `./${texture}` : texture;
  return `newmtl ${materialName(library)}\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd ${image}\n`;
}
