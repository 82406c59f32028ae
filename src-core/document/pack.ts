import { z } from 'zod';
import { KnollError } from '../errors';
import { buildField, type Field } from '../field/field';
import { MAX_SAMPLES, MIN_SAMPLES } from '../field/grid';
import { tileCount } from '../field/tiles';
import { kindOf, maskKindOf } from '../layers/kinds';
import type { Layer } from '../layers/layer';
import { parseRecipe, toRecipe } from './recipe';
import type { Terrain } from './terrain';

/** A terrain as JSON and a list of tiles: the form in which it is saved and crosses between processes. */
export interface Packed {
  /** A recipe whose layers also have `fields`, which refer to tiles by their place in the list. */
  readonly manifest: object;
  readonly tiles: readonly Float32Array[];
}

const side = z.number().int().min(MIN_SAMPLES).max(MAX_SAMPLES);
const packedField = z.strictObject({ size: z.tuple([side, side]), tiles: z.array(z.number().int().min(0).nullable()) });
const withFields = z.looseObject({
  layers: z.array(z.looseObject({ fields: z.record(z.string(), packedField).optional() })),
});
type PackedField = z.infer<typeof packedField>;

/** A tile that several fields share is listed once. */
export function pack(terrain: Terrain): Packed {
  const places = new Map<Float32Array, number>();
  const placeOf = (tile: Float32Array): number => {
    if (!places.has(tile)) places.set(tile, places.size);
    return places.get(tile)!;
  };
  const recipe = toRecipe(terrain);
  const layers = terrain.layers.map((layer, index) => {
    const fields = Object.entries(layer.fields).flatMap(([name, field]): [string, PackedField][] =>
      field
        ? [
            [
              name,
              { size: [field.width, field.height], tiles: field.tiles.map((tile) => (tile ? placeOf(tile) : null)) },
            ],
          ]
        : [],
    );
    return { ...recipe.layers[index], ...(fields.length > 0 && { fields: Object.fromEntries(fields) }) };
  });
  return { manifest: { ...recipe, layers }, tiles: [...places.keys()] };
}

function unpackField(layer: Layer, name: string, packed: PackedField, tiles: Packed['tiles']): Field {
  const damaged = (cause: string): KnollError =>
    new KnollError(`layer "${layer.name}" is damaged: its ${name} ${cause}`);
  const fills = { ...kindOf(layer).fields, ...(layer.mask && maskKindOf(layer.mask).fields) };
  if (!Object.hasOwn(fills, name)) throw damaged('data does not belong to this kind of layer');
  const size = { width: packed.size[0], height: packed.size[1] };
  if (packed.tiles.length !== tileCount(size))
    throw damaged(`data has ${packed.tiles.length} tiles, not ${tileCount(size)}`);
  return buildField(
    size,
    (rect, index) => {
      const place = packed.tiles[index];
      if (place === null) return undefined;
      if (tiles.at(place)?.length !== rect.width * rect.height)
        throw damaged(`tile ${index} is missing or has the wrong size`);
      return tiles[place];
    },
    fills[name],
  );
}

/** Checks everything but the values in the tiles. */
export function unpack({ manifest, tiles }: { manifest: unknown; tiles: Packed['tiles'] }): Terrain {
  const parsed = withFields.safeParse(manifest);
  if (!parsed.success) {
    // A newer format, or a fault outside the layers, has a better message.
    const json = z.looseObject({}).safeParse(manifest);
    parseRecipe(json.success ? { ...json.data, layers: [] } : manifest);
    throw new KnollError(`the manifest is damaged at ${z.core.toDotPath(parsed.error.issues[0].path)}`);
  }
  const terrain = parseRecipe({
    ...parsed.data,
    layers: parsed.data.layers.map(({ fields: _fields, ...layer }) => layer),
  });
  const layers = terrain.layers.map((layer, index) => {
    const packed = Object.entries(parsed.data.layers[index].fields ?? {});
    return {
      ...layer,
      fields: Object.fromEntries(packed.map(([name, field]) => [name, unpackField(layer, name, field, tiles)])),
    };
  });
  return { ...terrain, layers };
}
