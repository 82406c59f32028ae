import { Paintbrush } from 'lucide-preact';
import { MaskCanvas } from '../../src-core/brushes/mask-canvas';
import { Stroke } from '../../src-core/brushes/stroke';
import { replaceLayer } from '../../src-core/document/terrain';
import { KnollError } from '../../src-core/errors';
import { maskKindOf } from '../../src-core/layers/kinds';
import { showsMask } from '../editor/land';
import { checkUnlocked } from '../editor/layers';
import { withMask } from '../editor/masks';
import { selectedLayer } from '../editor/session';
import { paintingTool } from './brush-tool';

export const maskTool = paintingTool(
  { command: 'tool.mask', icon: Paintbrush, hint: 'Drag to paint where the selected layer acts. Ctrl paints it away.' },
  (start, settings, { invert }) => {
    const layer = selectedLayer.value;
    if (!layer) throw new KnollError('a mask belongs to a layer. Add a layer first');
    checkUnlocked(layer);
    if (layer.mask && layer.mask.kind !== 'painted') {
      throw new KnollError(
        `"${layer.name}" has a mask of another kind (${maskKindOf(layer.mask).label}). Set its mask to Painted first`,
      );
    }
    // Painting away from a layer with no mask starts from all of it, and painting it in starts from none.
    const masked = layer.mask ? layer : withMask(layer, 'painted', start.grid);
    const canvas = new MaskCanvas(layer.mask ? layer : { ...masked, mask: { ...masked.mask!, invert } }, start.grid);
    showsMask.value = true;
    return {
      drawing: new Stroke(start.grid, settings, canvas.effect(!invert)),
      snapshot: () => replaceLayer(start, canvas.snapshot()),
    };
  },
);
