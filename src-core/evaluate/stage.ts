import { KnollError } from '../errors';
import type { Grid } from '../field/grid';
import { gather, newPatch, type Patch, type Rect } from '../field/rect';
import { tileRect, tilesUnder } from '../field/tiles';
import type { HeightNode } from '../kernels/pins';
import { blendHeights } from '../layers/blend';
import { kindOf, maskKindOf, padsOf } from '../layers/kinds';
import type { Content, Layer, Operator } from '../layers/layer';
import type { Job } from './job';

/** How to compute the values of one tile from other steps. Two steps with one id give the same values. */
export interface Step {
  readonly id: number;
  readonly rect: Rect;
  readonly layer?: Layer;
  readonly needs: readonly Step[];
  compute(inputs: readonly Float32Array[]): Float32Array;
  /** Throws if the values, wherever they were computed, cannot be land. */
  readonly check?: (values: Float32Array) => unknown;
  /** The same work for a worker, if it is slow. */
  readonly job?: (inputs: readonly Float32Array[]) => Job;
}

/** The land as it is at one level of the stack. Steps are planned when they are asked for, and nothing is computed. */
export interface Stage {
  step(tile: number): Step;
}

/** Gives the id for a tile's step of one role, which stays the same for as long as `inputs` do. */
export type Identify = (role: Role, tile: number, inputs: readonly unknown[]) => number;
export type Role = 'layer' | 'mask' | 'invert' | 'blend';

/** Height 0, beneath all layers. Its steps have negative ids. */
export function groundStage(grid: Grid): Stage {
  const steps: Step[] = [];
  return {
    step(tile) {
      if (steps[tile]) return steps[tile];
      const rect = tileRect(grid, tile);
      const count = rect.width * rect.height;
      return (steps[tile] = { id: -count, rect, needs: [], compute: () => new Float32Array(count) });
    },
  };
}

/** A sum of Float32 values is finite just when they all are, and is far quicker than a test of each. */
function areFinite(values: Float32Array): boolean {
  let sum = 0;
  let i = 0;
  for (const end = values.length - 7; i < end; i += 8) {
    const first = values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
    sum += first + (values[i + 4] + values[i + 5] + (values[i + 6] + values[i + 7]));
  }
  for (; i < values.length; i++) sum += values[i];
  return Number.isFinite(sum);
}

function checkFinite(heights: Float32Array, grid: Grid, rect: Rect): Float32Array {
  if (areFinite(heights)) return heights;
  const i = heights.findIndex((height) => !Number.isFinite(height));
  const x = (rect.column + (i % rect.width)) * grid.cellSize[0];
  const z = (rect.row + Math.floor(i / rect.width)) * grid.cellSize[1];
  throw new KnollError(`the height at x = ${x}, z = ${z} is not finite`);
}

function padsIn(stage: Stage): HeightNode[] {
  return stage instanceof LayerStage ? [...padsIn(stage.below), ...padsOf(stage.layer)] : [];
}

export class LayerStage implements Stage {
  private readonly steps: Step[] = [];

  constructor(
    readonly layer: Layer,
    readonly below: Stage,
    private readonly grid: Grid,
    private readonly identify: Identify,
  ) {}

  step(tile: number): Step {
    return (this.steps[tile] ??= this.plan(tile));
  }

  maskStep(tile: number): Step | undefined {
    const { mask, fields } = this.layer;
    const plain = mask && this.operatorStep('mask', maskKindOf(mask), { params: mask.params, fields }, tile);
    if (!plain || !mask.invert) return plain;
    const id = this.identify('invert', tile, [plain.id]);
    return { id, rect: plain.rect, needs: [plain], compute: ([weights]) => weights.map((weight) => 1 - weight) };
  }

  private plan(tile: number): Step {
    const { layer, grid } = this;
    const kind = kindOf(layer);
    const below = this.below.step(tile);
    const own = layer.visible && layer.opacity > 0 && this.operatorStep('layer', kind, layer, tile);
    if (!own) return below;

    const mask = this.maskStep(tile);
    const hidesBelow =
      layer.opacity === 1 && !mask && (layer.blend === 'replace' || (layer.blend === 'add' && below.id < 0));
    if (hidesBelow && !kind.coverage) return { ...own, check: (heights) => checkFinite(heights, grid, own.rect) };
    const spared = kind.sparesPads?.(layer.params) ? padsIn(this.below) : [];

    return {
      id: this.identify('blend', tile, [below.id, own.id, mask?.id, layer.blend, layer.opacity, ...spared]),
      rect: below.rect,
      layer,
      needs: mask ? [below, own, mask] : [below, own],
      compute([beneath, heights, masked]) {
        const coverage = kind.coverage?.(layer, grid, below.rect, spared);
        if (hidesBelow && !coverage) return checkFinite(heights, grid, below.rect);
        const weights = [coverage, masked].filter((w) => w !== undefined);
        return checkFinite(blendHeights(layer.blend, beneath, heights, layer.opacity, weights), grid, below.rect);
      },
    };
  }

  private operatorStep(role: Job['role'], operator: Operator, content: Content, tile: number): Step | undefined {
    const { grid } = this;
    const { rect } = this.below.step(tile);
    const inputs = operator.inputs ? operator.inputs(content, grid, rect) : [content.params];
    if (!inputs) return undefined;

    const reads = operator.reads?.(content, grid, rect) ?? [];
    const sources = reads.map((read) => tilesUnder(grid, read).map((index) => this.below.step(index)));
    const needs = [...new Set(sources.flat())];
    const beneath = (values: readonly Float32Array[]): Patch[] =>
      reads.map((read, i) =>
        gather(
          read,
          sources[i].map((step) => newPatch(step.rect, values[needs.indexOf(step)])),
        ),
      );
    return {
      id: this.identify(role, tile, [operator, ...inputs, ...needs.map((step) => step.id)]),
      rect,
      layer: this.layer,
      needs,
      compute: (values) => operator.evaluate(content, grid, rect, beneath(values)),
      job: operator.isSlow?.(content.params)
        ? (values) => ({ role, kind: operator.kind, params: content.params, grid, rect, beneath: beneath(values) })
        : undefined,
    };
  }
}
