import type { JSX } from 'preact';
import { isPreview, ruler } from '../../editor/measuring';
import { heightTableTool } from '../../tools/height-table-tool';
import { activeTool } from '../../tools/tools';
import { CrossSection } from './CrossSection';
import { HeightHistogram } from './HeightHistogram';
import { HeightTable } from './HeightTable';

export function MeasureTab(): JSX.Element {
  const showsTable = activeTool.value === heightTableTool;
  return (
    <>
      {showsTable && <h3>Height table</h3>}
      {showsTable && <HeightTable />}
      {(!showsTable || ruler.value) && (
        <>
          <h3>Ruler and cross-section</h3>
          <CrossSection />
        </>
      )}
      <h3>Whole terrain</h3>
      <HeightHistogram />
      {isPreview.value && <p class="note">≈ marks numbers from a coarse preview, while the land is refined.</p>}
    </>
  );
}
