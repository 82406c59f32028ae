import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { indexOfLayer, type Terrain } from '../../src-core/document/terrain';
import { LayerError } from '../../src-core/errors';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import type { Stage } from '../../src-core/evaluate/stage';
import { buildField, type Field } from '../../src-core/field/field';
import { gridWithin } from '../../src-core/field/grid';
import { rangeOf, type Range } from '../../src-core/field/range';
import type { Surface } from '../../src-core/field/surface';
import { tileCount } from '../../src-core/field/tiles';
import type { Layer } from '../../src-core/layers/layer';
import { Cancelled } from './bridge';
import { reportError } from './notices';
import { knownOutcomes, withKnownOutcomes } from './outcomes';
import { openings, selectedLayer, terrain } from './session';
import { breathe, workers } from './workers';

/** The evaluated terrain that the views show. While slow layers are worked out, it is on a coarser grid. */
export interface Land extends Surface {
  /** The value of `openings` for the terrain that it shows. */
  readonly opening: number;
  readonly mask?: Field;
}

interface Wanted {
  readonly terrain: Terrain;
  readonly opening: number;
  readonly maskedLayerId?: number;
  readonly isGhost: boolean;
  /** New outcomes of erosion change the land, though not the terrain. */
  readonly outcomes: unknown;
}

/** The most tiles that are redone at once, between two frames. */
const INSTANT_TILES = 100;
/** Each preview is shown if the full grid is expected to take longer than `worthwhile` milliseconds. */
const PREVIEWS = [
  { side: 129, worthwhile: 150, evaluator: new Evaluator(16 * 2 ** 20) },
  { side: 513, worthwhile: 800, evaluator: new Evaluator(32 * 2 ** 20) },
];

export const evaluator = new Evaluator(640 * 2 ** 20);
export const land = signal<Land | undefined>(undefined);
/** The terrain as a tool would leave it, shown in place of `base` before the click. */
export const ghost = signal<{ base: Terrain; terrain: Terrain } | undefined>(undefined);
/** The last land that was not a ghost's, for tools to aim at. */
export const bareLand = signal<Land | undefined>(undefined);
/** From 0 to 1 while the land is being worked out. */
export const refinement = signal<number | undefined>(undefined);
/** Layers that cannot be evaluated as they are, with the reason. They are left out of the land. */
export const layerFaults = signal<ReadonlyMap<Layer, string>>(new Map());
export const showsMask = signal(false);
export const maskedLayer = computed(() =>
  showsMask.value && selectedLayer.value?.mask ? selectedLayer.value : undefined,
);

let wanted: Wanted;
let isRefining = false;
/** The last full result, and the step that each of its tiles came from. */
let latest: { heights: Field; stepIds: readonly number[] } | undefined;

export function landRange(): Range {
  return land.value ? rangeOf(land.value.heights) : [0, 0];
}

/** A terrain without the layers that are known to fail. */
export function withoutFaults(whole: Terrain): Terrain {
  const faults = layerFaults.value;
  if (!whole.layers.some((layer) => faults.has(layer))) return whole;
  return { ...whole, layers: whole.layers.map((layer) => (faults.has(layer) ? { ...layer, visible: false } : layer)) };
}

/** A terrain as the editor evaluates it. */
export function workable(whole: Terrain): Terrain {
  return untracked(() => withKnownOutcomes(withoutFaults(whole)));
}

function tilesOf({ grid }: Terrain): number[] {
  return Array.from({ length: tileCount(grid) }, (_, tile) => tile);
}

function staleTiles(shown: Terrain, top: Stage): number[] {
  return tilesOf(shown).filter((tile) => top.step(tile).id !== latest?.stepIds[tile]);
}

function maskStage(using: Evaluator, shown: Terrain, layerId: number | undefined): Stage | undefined {
  return layerId === undefined ? undefined : using.maskStage(shown, indexOfLayer(shown, layerId));
}

function publish(target: Wanted, surface: Surface, mask: Field | undefined, top?: Stage): void {
  if (top) latest = { heights: surface.heights, stepIds: tilesOf(target.terrain).map((tile) => top.step(tile).id) };
  land.value = { ...surface, opening: target.opening, mask };
  if (!target.isGhost) bareLand.value = land.peek();
}

/** Brings the land up to date before the next frame, if that needs no slow work. */
function updateAtOnce(target: Wanted): boolean {
  const shown = workable(target.terrain);
  const top = evaluator.stage(shown);
  const stale = new Set(staleTiles(shown, top));
  const mask = maskStage(evaluator, shown, target.maskedLayerId);
  if (stale.size > INSTANT_TILES || ![...stale].every((tile) => evaluator.isQuick(top.step(tile)))) return false;
  if (
    mask &&
    tilesOf(shown)
      .filter((tile) => !evaluator.has(mask.step(tile)))
      .some((tile, count) => count >= INSTANT_TILES || !evaluator.isQuick(mask.step(tile)))
  ) {
    return false;
  }
  const heights = buildField(shown.grid, (_rect, tile) =>
    stale.has(tile) ? evaluator.values(top.step(tile)) : latest?.heights.tiles[tile],
  );
  const weights = mask && buildField(shown.grid, (_rect, tile) => evaluator.values(mask.step(tile)));
  publish(target, { grid: shown.grid, heights }, weights, top);
  return true;
}

async function evaluate(
  target: Wanted,
  using: Evaluator,
  shown: Terrain,
  afterTile?: (share: number) => Promise<void>,
): Promise<() => void> {
  const top = using.stage(shown);
  const mask = maskStage(using, shown, target.maskedLayerId);
  const heights = await evaluateInParallel(using, top, shown.grid, workers, afterTile);
  const weights = mask && (await evaluateInParallel(using, mask, shown.grid, workers, afterTile));
  return () => {
    if (target.opening === wanted.opening)
      publish(target, { grid: shown.grid, heights }, weights, using === evaluator ? top : undefined);
  };
}

/** Shows coarse results first. Once one is shown, a newer change cancels the rest. */
async function refine(target: Wanted): Promise<void> {
  const shown = workable(target.terrain);
  const { width, height } = shown.grid;
  const isMostlyStale = staleTiles(shown, evaluator.stage(shown)).length > tileCount(shown.grid) / 4;
  let previewed = false;
  for (const { side, worthwhile, evaluator: coarse } of PREVIEWS) {
    if (!isMostlyStale || Math.max(width, height) < side * 1.5) break;
    const grid = gridWithin(shown.grid, side);
    const started = performance.now();
    const show = await evaluate(target, coarse, { ...shown, grid });
    if (((performance.now() - started) * width * height) / (grid.width * grid.height) < worthwhile) break;
    show();
    previewed = true;
    if (target !== wanted) return;
  }
  const show = await evaluate(target, evaluator, shown, async (share) => {
    if (target !== wanted && (previewed || target.opening !== wanted.opening)) throw new Cancelled();
    refinement.value = share;
    await breathe();
  });
  show();
}

/** Records a layer's fault. Returns whether the land is worth another try without that layer. */
function setAside(error: unknown, target: Wanted): boolean {
  const layer = error instanceof LayerError && target.terrain.layers.find(({ id }) => id === error.layerId);
  if (!layer || layerFaults.peek().has(layer)) {
    reportError(error);
    return false;
  }
  const current = [...layerFaults.peek()].filter(([known]) => target.terrain.layers.includes(known));
  layerFaults.value = new Map([...current, [layer, error.reason]]);
  return true;
}

async function catchUp(): Promise<void> {
  isRefining = true;
  for (let done: Wanted | undefined; done !== wanted;) {
    const target = wanted;
    try {
      if (!updateAtOnce(target)) {
        refinement.value ??= 0;
        await refine(target);
      }
      done = target;
    } catch (error) {
      if (!setAside(error, target)) done = target;
    }
  }
  isRefining = false;
  refinement.value = undefined;
}

/** Keeps `land` in step with the terrain. */
export function followTerrain(): void {
  const maskedLayerId = computed(() => maskedLayer.value?.id);
  const shown = computed(() => (ghost.value?.base === terrain.value ? ghost.value.terrain : terrain.value));
  effect(() => {
    wanted = {
      outcomes: knownOutcomes.value,
      terrain: shown.value,
      isGhost: shown.value !== terrain.value,
      opening: openings.value,
      maskedLayerId: maskedLayerId.value,
    };
    if (wanted.opening > 0 && !isRefining) untracked(() => batch(() => void catchUp()));
  });
}
