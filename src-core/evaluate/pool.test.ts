import { expect, test } from 'vitest';
import { parseRecipe } from '../document/recipe';
import { KnollError } from '../errors';
import { Evaluator } from './evaluator';
import type { Job } from './job';
import { evaluateInParallel } from './parallel';
import { answerJob, JobPool, type JobReply } from './pool';

function manualPool(size: number) {
  const workers: { jobs: Job[]; stopped: boolean; reply(reply: JobReply): void; crash(cause: string): void }[] = [];
  const pool = new JobPool(size, (reply, crash) => {
    const worker = { jobs: [] as Job[], stopped: false, reply, crash };
    workers.push(worker);
    return { post: (job) => worker.jobs.push(job), stop: () => (worker.stopped = true) };
  });
  return { pool, workers };
}

const job = (kind: string) => ({ kind }) as Job;
const values = (value: number) => ({ values: Float32Array.of(value) });

test('a worker starts only when all others are busy, and never more than the size', () => {
  const { pool, workers } = manualPool(2);
  expect(workers).toHaveLength(0);
  void pool.run(job('a'));
  workers[0].reply(values(0));
  void pool.run(job('b'));
  expect(workers).toHaveLength(1);
  for (const kind of 'cde') void pool.run(job(kind));
  expect(workers.map(({ jobs }) => jobs.map(({ kind }) => kind).join(''))).toEqual(['abd', 'ce']);
  pool.stop();
  expect(workers.map(({ stopped }) => stopped)).toEqual([true, true]);
});

test('each job gets its own reply, whichever worker is first', async () => {
  const { pool, workers } = manualPool(2);
  const results = Promise.all(['a', 'b', 'c'].map((kind) => pool.run(job(kind))));
  workers[1].reply(values(2));
  workers[0].reply(values(1));
  workers[0].reply(values(3));
  expect((await results).map(([value]) => value)).toEqual([1, 2, 3]);
});

test.each([true, false])('an error is for the user only if the worker says so: %s', async (expected) => {
  const { pool, workers } = manualPool(1);
  const result = pool.run(job('a')).catch((error: unknown) => error);
  workers[0].reply({ error: 'no', expected });
  expect(await result).toMatchObject({ message: 'no' });
  expect((await result) instanceof KnollError).toBe(expected);
});

test("a crashed worker's jobs are tried once more", async () => {
  const { pool, workers } = manualPool(1);
  const [first, second] = [pool.run(job('a')), pool.run(job('b'))];
  workers[0].crash('out of memory');
  expect(workers[0].stopped).toBe(true);
  workers[1].reply(values(1));
  workers[1].crash('out of memory');
  expect([...(await first)]).toEqual([1]);
  await expect(second).rejects.toThrow('a worker crashed: out of memory');
  expect(workers).toHaveLength(2);
});

test.each([1, 3])('%i workers give the heights of one thread', async (size) => {
  const nodes = [
    { x: 0, z: 0, height: 5 },
    { x: 2000, z: 900, height: 90 },
  ];
  const terrain = parseRecipe({ size: [600, 300], layers: [{ kind: 'nodes', mode: 'average', spread: 1e6, nodes }] });
  let jobs = 0;
  const pool = new JobPool(size, (reply) => ({
    post: (work) => void Promise.resolve(jobs++).then(() => reply(answerJob(work))),
    stop() {},
  }));
  const evaluator = new Evaluator();
  const heights = await evaluateInParallel(evaluator, evaluator.stage(terrain), terrain.grid, pool);
  expect(jobs).toBe(6);
  expect(heights.tiles).toEqual(new Evaluator().surface(terrain).heights.tiles);
});
