import { expect, test } from 'vitest';
import { FieldDraft } from '../field/draft';
import { emptyField, fieldToArray } from '../field/field';
import { newPatch } from '../field/rect';
import { curvatureOf } from './curvature';

test.each([400, 1500])('after an edit on %i columns, the curvature is what a fresh measurement gives', (width) => {
  const grid = { width, height: 300, cellSize: [1, 1] } as const;
  const draft = new FieldDraft(emptyField(grid));
  const measure = () => Buffer.from(fieldToArray(curvatureOf({ grid, heights: draft.snapshot() }, grid)).buffer);
  let before = measure();
  for (const column of [0, 246, 256, width - 10]) {
    draft.write(newPatch({ column, row: 246, width: 10, height: 10 }, new Float32Array(100).fill(30)));
    const followed = measure();
    const other = { ...grid, width: 9 };
    curvatureOf({ grid: other, heights: emptyField(other) }, other);
    expect([followed.equals(before), followed.equals(measure())]).toEqual([false, true]);
    before = followed;
  }
});
