import type { JSX } from 'preact';
import { extentOf, spanOf } from '../../src-core/field/grid';
import type { HeightNode } from '../../src-core/kernels/pins';
import { anyMetres, MAX_METRES, positiveMetres } from '../../src-core/layers/params';
import { nodeSelection, setSelectedNodes, type NodesLayer } from '../editor/nodes';
import { grid, type Phase } from '../editor/session';
import { NumberRow } from './controls/fields';

export function NodeInspector({ layer }: { layer: NodesLayer }): JSX.Element {
  const { nodes, mode } = layer.params;
  const indices = nodeSelection.value?.indices;
  if (!indices) {
    const count = `${nodes.length} ${nodes.length === 1 ? 'node' : 'nodes'}`;
    return (
      <p class="note">
        {count}. With the Height Node tool (N), click the land to add one, or click one to type its values.
      </p>
    );
  }

  const node = nodes[indices[0]];
  const [across, down] = extentOf(grid.value);
  const span = spanOf(grid.value);
  const bind = (key: keyof HeightNode): { value: number; onChange: (value: number, phase: Phase) => void } => ({
    value: node[key],
    onChange: (value, phase) => setSelectedNodes({ [key]: value }, phase),
  });
  return (
    <>
      <h3>{indices.length === 1 ? `Node ${indices[0] + 1} of ${nodes.length}` : `${indices.length} nodes`}</h3>
      <NumberRow label="Height" {...anyMetres} slider={[-span / 4, span / 4]} {...bind('height')} />
      {indices.length === 1 && (
        <>
          <NumberRow label="East (x)" {...anyMetres} slider={[0, across]} {...bind('x')} />
          <NumberRow label="South (z)" {...anyMetres} slider={[0, down]} {...bind('z')} />
        </>
      )}
      {mode === 'pin' && (
        <>
          <NumberRow
            label="Radius"
            help="The land beyond this stays as it is."
            {...positiveMetres}
            slider={[span / 200, span]}
            {...bind('radius')}
          />
          <NumberRow
            label="Flat core"
            help="The radius of a level pad."
            unit="m"
            min={0}
            max={MAX_METRES}
            slider={[0, node.radius]}
            {...bind('core')}
          />
        </>
      )}
    </>
  );
}
