import { signal } from '@preact/signals';
import { findLayer, type Terrain } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { Evaluator } from '../../src-core/evaluate/evaluator';
import { evaluateInParallel } from '../../src-core/evaluate/parallel';
import { simulationGrid, withOutcomes, type Outcome, type SimulationJob } from '../../src-core/evaluate/simulate';
import { extentKey } from './extent-key';
import { committedTerrain } from './session';
import type { SimulationReply } from './simulation-worker';
import { breathe, workers } from './workers';

/** Enough that undoing a few steps needs no new simulation. */
const KEPT_OUTCOMES = 6;

/** All that a simulation depends on, compared by identity. The first entry is the ground that it covers. */
export type SimulationKey = readonly unknown[];

interface Known {
  readonly layerId: number;
  /** Only the ground, for the work so far. */
  readonly key: SimulationKey;
  readonly outcome: Outcome;
}

/** The newest first. */
export const knownOutcomes = signal<readonly Known[]>([]);

export function simulationKey({ grid, layers }: Terrain, index: number): SimulationKey {
  const { width, height } = simulationGrid(layers[index], grid);
  const beneath = layers.slice(0, index).filter((layer) => layer.visible);
  return [
    extentKey(grid),
    width,
    height,
    layers[index].params,
    ...beneath.flatMap(({ params, fields, opacity, blend, mask }) => [params, fields, opacity, blend, mask]),
  ];
}

export function sameKey(a: SimulationKey | undefined, b: SimulationKey): boolean {
  return a?.length === b.length && a.every((part, i) => part === b[i]);
}

export function exactOutcome(key: SimulationKey): Outcome | undefined {
  return knownOutcomes.value.find((known) => sameKey(known.key, key))?.outcome;
}

function latestOutcome(known: readonly Known[], layerId: number, [ground]: SimulationKey): Outcome | undefined {
  return known.find((each) => each.layerId === layerId && each.key[0] === ground)?.outcome;
}

/** A terrain with the outcome of each erosion, or with its latest one where that is out of date. */
export function withKnownOutcomes(terrain: Terrain): Terrain {
  return withOutcomes(terrain, (index) => {
    const key = simulationKey(terrain, index);
    return exactOutcome(key) ?? latestOutcome(knownOutcomes.value, terrain.layers[index].id, key);
  });
}

function remember(known: Known | undefined): void {
  const finished = knownOutcomes.peek().filter(({ key }) => key.length > 1);
  const isLatestOfLayer = ({ layerId }: Known, index: number): boolean =>
    findLayer(committedTerrain.peek(), layerId) !== undefined &&
    finished.findIndex((other) => other.layerId === layerId) === index;
  const kept = finished.filter((each, index) => index < KEPT_OUTCOMES || isLatestOfLayer(each, index));
  knownOutcomes.value = known ? [known, ...kept] : kept;
}

/** A worker that crashes is replaced once. */
function runInWorker(
  job: SimulationJob,
  stop: AbortSignal,
  onProgress: (share: number, soFar: Outcome) => void,
  isRetry = false,
): Promise<Outcome> {
  const worker = new Worker(new URL('./simulation-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Outcome>((resolve, reject) => {
    stop.addEventListener('abort', () => reject(stop.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      if (isRetry) reject(new KnollError(`the erosion stopped: ${event.message}`));
      else resolve(runInWorker(job, stop, onProgress, true));
    };
    worker.onmessage = ({ data }: MessageEvent<SimulationReply>) => {
      if ('outcome' in data) resolve(data.outcome);
      else if ('error' in data) reject(new KnollError(`the erosion stopped: ${data.error}`));
      else onProgress(data.share, data.soFar);
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/** The outcome of the layer at `index`, which erodes `input`. The work so far shows on the land. */
export async function simulate(
  terrain: Terrain,
  index: number,
  input: Terrain,
  stop: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Outcome> {
  const key = simulationKey(terrain, index);
  const known = exactOutcome(key);
  if (known) return known;

  const { id: layerId, kind, params } = terrain.layers[index];
  const evaluator = new Evaluator();
  const heights = await evaluateInParallel(evaluator, evaluator.stage(input), input.grid, workers, breathe);
  stop.throwIfAborted();
  const before = latestOutcome(knownOutcomes.peek(), layerId, key);
  try {
    const outcome = await runInWorker({ kind, params, input: { grid: input.grid, heights } }, stop, (share, soFar) => {
      onProgress(share);
      // The old maps stand in, so that masks and materials do not blink.
      remember({ layerId, key: key.slice(0, 1), outcome: { ...before, ...soFar } });
    });
    remember({ layerId, key, outcome });
    return outcome;
  } catch (error) {
    remember(undefined);
    throw error;
  }
}
