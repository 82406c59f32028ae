import { expect, test } from 'vitest';
import { layerReference } from './reference';

test('docs/layers.md agrees with the schemas (remake it with "npm run docs:layers")', async () => {
  await expect(layerReference()).toMatchFileSnapshot('../../docs/layers.md');
});
