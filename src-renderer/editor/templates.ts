import { z } from 'zod';
import { parseRecipe } from '../../src-core/document/recipe';
import { reseed } from '../../src-core/document/reseed';
import { fitRecipe } from '../../src-core/document/scale';
import type { Terrain } from '../../src-core/document/terrain';
import type { Grid } from '../../src-core/field/grid';
import { playDrift } from './drift';
import { startTerrain } from './files';
import { colourMode, drawMode, remembered, type Appearance } from './preferences';

export interface Template {
  /** Its recipe and its picture are the files of this name in resources/templates. */
  readonly name: string;
  readonly label: string;
  /** A classic has a size and a look of its own. */
  readonly classic?: Pick<Appearance, 'draw' | 'colour'> & { readonly plays?: boolean };
}

const RECIPES = import.meta.glob('./*.json', { base: '../../resources/templates', eager: true, import: 'default' });
const PICTURES = import.meta.glob<string>('./*.jpg', {
  base: '../../resources/templates',
  eager: true,
  import: 'default',
});

/** The first is what the editor starts with. */
export const templates: readonly Template[] = [
  { name: 'alpine', label: 'Alpine mountains' },
  { name: 'island', label: 'Island' },
  { name: 'canyon', label: 'Canyon' },
  { name: 'hills', label: 'Rolling hills' },
  { name: 'dunes', label: 'Dunes' },
  { name: 'volcano', label: 'Volcano' },
  { name: 'flat', label: 'Flat' },
  { name: 'classic-sketch', label: 'Drifting sketch', classic: { draw: 'points', colour: 'wheel', plays: true } },
  { name: 'classic-nodes', label: '100 nodes', classic: { draw: 'solid', colour: 'tint' } },
];

export function pictureOf({ name }: Template): string {
  return PICTURES[`./${name}.jpg`];
}

/** Seed 0 keeps the recipe's own seeds, which its picture shows. */
export function terrainFrom({ name }: Template, grid?: Grid, seed = 0): Terrain {
  const recipe = parseRecipe(RECIPES[`./${name}.json`]);
  const terrain = seed === 0 ? recipe : reseed(recipe, seed);
  return grid ? fitRecipe(terrain, grid) : terrain;
}

const lookIsBorrowed = remembered('lookIsBorrowed', z.boolean(), false);

/** A classic's look lasts until the next terrain from a template. */
function borrowLook({ classic }: Template): void {
  if (classic || lookIsBorrowed.value) {
    drawMode.value = classic?.draw ?? 'solid';
    colourMode.value = classic?.colour ?? 'ground';
  }
  lookIsBorrowed.value = classic !== undefined;
}

// The editor may have been closed on a classic.
borrowLook(templates[0]);

export async function startFromTemplate(template: Template, terrain: Terrain): Promise<void> {
  if (!(await startTerrain(terrain))) return;
  borrowLook(template);
  if (template.classic?.plays) playDrift();
}
