import type { z } from 'zod';
import type { Field } from '../field/field';
import type { Grid, Pair } from '../field/grid';
import type { Range } from '../field/range';
import type { Patch, Rect } from '../field/rect';
import type { HeightNode } from '../kernels/pins';
import type { Blend } from './blend';
import type { Params } from './params';
import type { Simulation } from './simulation';

/** What a layer kind or mask kind is evaluated from. */
export interface Content<P = Params> {
  readonly params: P;
  /** Painted or imported data, by name. */
  readonly fields: Readonly<Record<string, Field | undefined>>;
}

export interface Mask {
  readonly kind: string;
  readonly params: Params;
  readonly invert: boolean;
}

export interface Layer<P = Params> extends Content<P> {
  /** Follows the layer through edits. It is not saved. */
  readonly id: number;
  readonly kind: string;
  readonly name: string;
  readonly visible: boolean;
  readonly locked: boolean;
  readonly opacity: number;
  readonly blend: Blend;
  readonly mask?: Mask;
}

/**
 * A pure function from parameters, fields and the land beneath to values on one tile.
 * A layer kind gives heights, and a mask kind gives weights from 0 to 1.
 */
export interface Operator<P = Params> {
  /** Its name in recipes. */
  readonly kind: string;
  readonly label: string;
  readonly help: string;
  /** Drives the inspector, the validation of recipes and the reference page. Every key has a default. */
  readonly params: { readonly [Key in keyof P]: z.ZodType<P[Key]> };
  /** The fields that it may hold, each with the value of its empty tiles. */
  readonly fields?: Readonly<Record<string, number>>;

  /** Whether it runs in a worker where there is one, and so gets no fields. */
  isSlow?(params: P): boolean;
  /** Its reach: the parts of the land beneath that `evaluate` needs for `rect`. None by default. */
  reads?(content: Content<P>, grid: Grid, rect: Rect): readonly Rect[];
  /**
   * What of the content decides `rect`, compared by identity to find stale tiles: the parameters by default.
   * Undefined means that the layer leaves `rect` as it is.
   */
  inputs?(content: Content<P>, grid: Grid, rect: Rect): readonly unknown[] | undefined;
  /** `beneath` has one patch for each of `reads`. Never write to those, nor to the result once it is returned. */
  evaluate(content: Content<P>, grid: Grid, rect: Rect, beneath: readonly Patch[]): Float32Array;
  /** The parameters that keep its land in place when `from` is cropped or extended and all moves by `shift` metres. */
  shifted?(params: P, shift: Pair, from: Grid): P;
  /** Starting values that suit land of this size and these heights, for when it is added in the editor. */
  suggest?(grid: Grid, heights: Range): Partial<P>;
}

export interface LayerKind<P = Params> extends Operator<P> {
  readonly group: 'generator' | 'edit' | 'erosion' | 'filter';
  /** `add` for kinds that make heights of their own, and `replace` for those that rework the land beneath. */
  readonly blend: Blend;

  /** Work on all of the land at once, whose outcome is put in the layer's fields before it is evaluated. */
  simulate?(...input: Parameters<Simulation<P>>): ReturnType<Simulation<P>>;
  /** Named settings to start from, by label. */
  readonly presets?: Readonly<Record<string, Partial<P>>>;
  /** How much of each sample the layer covers, from 0 to 1. Undefined means all of it. */
  coverage?(content: Content<P>, grid: Grid, rect: Rect, spared: readonly HeightNode[]): Float32Array | undefined;
  /** The level pads that it pins. */
  pads?(params: P): readonly HeightNode[];
  /** Whether it must lie above pins and yet leave their pads alone. `coverage` is then given those beneath it. */
  sparesPads?(params: P): boolean;
  /** Whether it fixes exact heights, so that new sculpting and generators belong beneath it. */
  holdsHeights?(params: P): boolean;
  /** Whether it means nothing without its fields, where that depends on its parameters. */
  needsData?(params: P): boolean;
  /** Something the user should know about parameters that are valid. */
  warning?(params: P, grid: Grid): string | undefined;
  /** The parameters after drifting for some time. Kinds that have this get Play in the editor. */
  drifted?(params: P, seconds: number): P;
  /** The heights that the colour wheel spans, where the kind knows them beforehand. */
  wheelRange?(params: P): Range;
}

export function isKind<P extends Params>(layer: Layer | undefined, kind: LayerKind<P>): layer is Layer<P> {
  return layer?.kind === kind.kind;
}

export function defaultParams<P>(operator: Pick<Operator<P>, 'params'>): P {
  const schemas: [string, z.ZodType][] = Object.entries(operator.params);
  return Object.fromEntries(schemas.map(([key, schema]) => [key, schema.parse(undefined)])) as P;
}

let lastId = 0;

export function newLayerId(): number {
  return ++lastId;
}

export function createLayer<P extends Params>(
  kind: LayerKind<P>,
  params: Partial<P> = {},
  rest: Partial<Omit<Layer, 'id' | 'kind' | 'params'>> = {},
): Layer<P> {
  const common = { name: kind.label, visible: true, locked: false, opacity: 1, blend: kind.blend, fields: {} };
  return { ...common, ...rest, id: newLayerId(), kind: kind.kind, params: { ...defaultParams(kind), ...params } };
}
