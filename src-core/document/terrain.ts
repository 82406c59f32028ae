import { KnollError } from '../errors';
import type { Geo } from '../field/geo';
import type { Grid } from '../field/grid';
import type { Surface } from '../field/surface';
import { heightmapLayer } from '../layers/heightmap';
import { kindOf } from '../layers/kinds';
import type { Layer } from '../layers/layer';
import { MAX_LAYERS, MAX_NAME_LENGTH } from '../limits';
import type { Material } from '../materials/material';

/** A terrain: a stack of layers on a grid, evaluated from first to last, starting at height 0. Immutable. */
export interface Terrain {
  readonly grid: Grid;
  readonly layers: readonly Layer[];
  /** Its place on the Earth, if it came from an elevation model. */
  readonly geo?: Geo;
  /** The height of the water, if there is any. It does not change the land. */
  readonly seaLevel?: number;
  /** What covers the land, each laid over those before. Without them it has automatic ones. */
  readonly materials?: readonly Material[];
}

/** A terrain whose one layer holds `surface`. */
export function terrainFromSurface(surface: Surface, name: string): Terrain {
  return { grid: surface.grid, layers: [heightmapLayer(surface, name.slice(0, MAX_NAME_LENGTH))] };
}

export function findLayer(terrain: Terrain, id: number | undefined): Layer | undefined {
  return terrain.layers.find((layer) => layer.id === id);
}

export function indexOfLayer(terrain: Terrain, id: number | undefined): number {
  return terrain.layers.findIndex((layer) => layer.id === id);
}

/** Puts `layer` in the place of the one with its id. */
export function replaceLayer(terrain: Terrain, layer: Layer): Terrain {
  return { ...terrain, layers: terrain.layers.with(indexOfLayer(terrain, layer.id), layer) };
}

export function insertLayer(terrain: Terrain, layer: Layer, index: number): Terrain {
  if (terrain.layers.length >= MAX_LAYERS) {
    throw new KnollError(`a terrain can have at most ${MAX_LAYERS} layers. Merge or delete some first`);
  }
  return { ...terrain, layers: terrain.layers.toSpliced(index, 0, layer) };
}

export function removeLayer(terrain: Terrain, id: number): Terrain {
  return { ...terrain, layers: terrain.layers.filter((layer) => layer.id !== id) };
}

export function moveLayer(terrain: Terrain, id: number, index: number): Terrain {
  const layer = findLayer(terrain, id);
  if (!layer || terrain.layers[index] === layer) return terrain;
  return insertLayer(removeLayer(terrain, id), layer, index);
}

/** The highest place in the stack that is beneath the exact heights on top, so that those keep holding. */
export function indexBeneathPins(terrain: Terrain): number {
  return terrain.layers.findLastIndex((layer) => !kindOf(layer).holdsHeights?.(layer.params)) + 1;
}

/** What the user should know about the visible layers, as sentences. */
export function layerWarnings(terrain: Terrain): string[] {
  return terrain.layers.flatMap((layer) => {
    const warning = layer.visible && kindOf(layer).warning?.(layer.params, terrain.grid);
    return warning ? [`layer "${layer.name}": ${warning}`] : [];
  });
}
