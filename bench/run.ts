import { build } from './build';
import { dab } from './dab';
import { erosion } from './erosion';
import { history } from './history';
import type { Benchmark } from './measure';
import { nodes } from './nodes';
import { noise } from './noise';
import { obj } from './obj';
import { png } from './png';
import { streamPower } from './stream-power';
import { files } from './window/files';
import { memory } from './window/memory';
import { slider } from './window/slider';
import { start } from './window/start';
import { largeStroke, stroke } from './window/stroke';
import { view } from './window/view';

const BENCHMARKS: Readonly<Record<string, Benchmark>> = {
  stroke,
  largeStroke,
  view,
  slider,
  start,
  memory,
  files,
  history,
  dab,
  erosion,
  nodes,
  noise,
  obj,
  png,
  streamPower,
  build,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from ${Object.keys(BENCHMARKS).join(', ')}`);

console.log('| Work | Knoll | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |');
for (const name of names) {
  for (const { work, ours, peer, ratio, target, met } of await BENCHMARKS[name]()) {
    console.log(`| ${work} | ${ours} | ${peer} | ${ratio} | ${target}, ${met ? 'met' : 'missed'} |`);
  }
}
