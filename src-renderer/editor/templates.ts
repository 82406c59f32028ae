import classicNodes from '../../resources/templates/classic-nodes.json';
import classicSketch from '../../resources/templates/classic-sketch.json';
import flat from '../../resources/templates/flat.json';
import hills from '../../resources/templates/hills.json';
import mountains from '../../resources/templates/mountains.json';
import { parseRecipe } from '../../src-core/document/recipe';
import { fitRecipe } from '../../src-core/document/scale';
import type { Terrain } from '../../src-core/document/terrain';
import type { Grid } from '../../src-core/field/grid';
import { playDrift } from './drift';
import { startTerrain } from './files';
import { colourMode, drawMode, type Appearance } from './preferences';

export interface Template {
  readonly label: string;
  readonly recipe: unknown;
  /** A classic has a size and a look of its own. */
  readonly classic?: Pick<Appearance, 'draw' | 'colour'> & { readonly plays?: boolean };
}

export const templates: readonly Template[] = [
  { label: 'Flat', recipe: flat },
  { label: 'Rolling hills', recipe: hills },
  { label: 'Mountains', recipe: mountains },
  { label: 'Drifting sketch', recipe: classicSketch, classic: { draw: 'points', colour: 'wheel', plays: true } },
  { label: '100 nodes', recipe: classicNodes, classic: { draw: 'solid', colour: 'tint' } },
];

export function terrainFrom({ recipe }: Template, grid?: Grid): Terrain {
  const terrain = parseRecipe(recipe);
  return grid ? fitRecipe(terrain, grid) : terrain;
}

let lookIsBorrowed = false;

export async function startFromTemplate(template: Template, terrain: Terrain): Promise<void> {
  if (!(await startTerrain(terrain))) return;
  const { classic } = template;
  if (classic || lookIsBorrowed) {
    drawMode.value = classic?.draw ?? 'solid';
    colourMode.value = classic?.colour ?? 'ground';
  }
  lookIsBorrowed = classic !== undefined;
  if (classic?.plays) playDrift();
}
