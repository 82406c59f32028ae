import type { Brush } from './brush';
import { heightsAway } from './sampling';
import { mirrorVector } from './symmetry';

/** Drags the land along: each dab brings the heights from where the one before it was. */
export const smudge: Brush = (canvas) => ({
  read({ touch: { motion }, mirror, weights }) {
    const changes = heightsAway(canvas, weights, mirrorVector(mirror, { x: -motion.x, z: -motion.z }));
    const here = canvas.heights(weights).data;
    for (let i = 0; i < changes.length; i++) changes[i] -= here[i];
    return changes;
  },
  write: canvas.add,
});
