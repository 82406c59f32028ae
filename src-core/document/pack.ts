import { z } from 'zod';
import { KnollError } from '../errors';
import { buildField, type Field } from '../field/field';
import { tileCount } from '../field/tiles';
import { kindOf, maskKindOf } from '../layers/kinds';
import type { Layer } from '../layers/layer';
import { MAX_SAMPLES, MIN_SAMPLES } from '../limits';
import { MATERIAL_FIELDS, TEXTURE_SIDE } from '../materials/material';
import { parseRecipe, toRecipe } from './recipe';
import type { Terrain } from './terrain';

/** A terrain as JSON and a list of tiles: the form in which it is saved and crosses between processes. */
export interface Packed {
  /** A recipe whose layers and materials also have `fields`, which refer to tiles by their place in the list. */
  readonly manifest: object;
  readonly tiles: readonly Float32Array[];
}

const side = z.number().int().min(MIN_SAMPLES).max(MAX_SAMPLES);
const packedField = z.strictObject({ size: z.tuple([side, side]), tiles: z.array(z.number().int().min(0).nullable()) });
const fieldOwners = z.array(z.looseObject({ fields: z.record(z.string(), packedField).optional() }));
const withFields = z.looseObject({ layers: fieldOwners, materials: fieldOwners.optional() });
type PackedField = z.infer<typeof packedField>;
type PackedFields = Record<string, PackedField>;

/** A tile that several fields share is listed once. */
export function pack(terrain: Terrain): Packed {
  const places = new Map<Float32Array, number>();
  const placeOf = (tile: Float32Array): number => {
    if (!places.has(tile)) places.set(tile, places.size);
    return places.get(tile)!;
  };
  const packFields = ({ fields }: Pick<Layer, 'fields'>): { fields?: PackedFields } => {
    const entries = Object.entries(fields).flatMap(([name, field]): [string, PackedField][] => {
      if (!field) return [];
      const placed = field.tiles.map((tile) => (tile ? placeOf(tile) : null));
      return [[name, { size: [field.width, field.height], tiles: placed }]];
    });
    return entries.length > 0 ? { fields: Object.fromEntries(entries) } : {};
  };
  const recipe = toRecipe(terrain);
  const layers = terrain.layers.map((layer, index) => ({ ...recipe.layers[index], ...packFields(layer) }));
  const materials = terrain.materials?.map((material, index) => ({
    ...recipe.materials![index],
    ...packFields(material),
  }));
  return { manifest: { ...recipe, layers, ...(materials && { materials }) }, tiles: [...places.keys()] };
}

/** A layer or a material, with the fill of each field that it may have. */
interface Owner {
  readonly type: 'layer' | 'material';
  readonly name: string;
  readonly fills: Readonly<Record<string, number>>;
}

function unpackField(owner: Owner, name: string, packed: PackedField, tiles: Packed['tiles']): Field {
  const { type, fills } = owner;
  const damaged = (cause: string): KnollError =>
    new KnollError(`${type} "${owner.name}" is damaged: its ${name} ${cause}`);
  if (!Object.hasOwn(fills, name)) throw damaged(`data does not belong to this kind of ${type}`);
  if (name === 'texture' && packed.size.some((pixels) => pixels !== TEXTURE_SIDE)) {
    throw damaged(`is not ${TEXTURE_SIDE} pixels square`);
  }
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
    parseRecipe(json.success ? { ...json.data, layers: [], materials: undefined } : manifest);
    throw new KnollError(`the manifest is damaged at ${z.core.toDotPath(parsed.error.issues[0].path)}`);
  }
  const { data } = parsed;
  const bare = (owners: typeof data.layers): object[] => owners.map(({ fields: _fields, ...rest }) => rest);
  const terrain = parseRecipe({
    ...data,
    layers: bare(data.layers),
    materials: data.materials && bare(data.materials),
  });
  const unpackFields = (owner: Owner, packed: PackedFields = {}): Layer['fields'] =>
    Object.fromEntries(Object.entries(packed).map(([name, field]) => [name, unpackField(owner, name, field, tiles)]));
  const layers = terrain.layers.map((layer, index) => {
    const fills = { ...kindOf(layer).fields, ...(layer.mask && maskKindOf(layer.mask).fields) };
    return { ...layer, fields: unpackFields({ type: 'layer', name: layer.name, fills }, data.layers[index].fields) };
  });
  const materials = terrain.materials?.map((material, index) => ({
    ...material,
    fields: unpackFields(
      { type: 'material', name: material.name, fills: MATERIAL_FIELDS },
      data.materials![index].fields,
    ),
  }));
  return { ...terrain, layers, ...(materials && { materials }) };
}
