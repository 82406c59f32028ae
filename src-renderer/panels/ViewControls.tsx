import { Footprints, Grid3x3, Grip, Map as MapIcon, Mountain, PictureInPicture2, Plane, Scan } from 'lucide-preact';
import type { JSX } from 'preact';
import { commands } from '../../src-core/contract/commands';
import { COLOUR_MODES, colourMode } from '../editor/preferences';
import { CommandButton } from './CommandButton';
import { Select } from './controls/fields';

const COLOUR_LABELS = Object.fromEntries(COLOUR_MODES.map((mode) => [mode, commands[`colour.${mode}`].label]));

export function ViewControls(): JSX.Element {
  return (
    <div class="view-controls" role="toolbar" aria-label="View">
      <CommandButton id="view.frame" icon={Scan} />
      <CommandButton id="view.top" icon={MapIcon} />
      <CommandButton id="view.nextMap" icon={PictureInPicture2} />
      <CommandButton id="view.fly" icon={Plane} />
      <CommandButton id="view.walk" icon={Footprints} />
      <span class="divider" />
      <CommandButton id="draw.solid" icon={Mountain} />
      <CommandButton id="draw.wireframe" icon={Grid3x3} />
      <CommandButton id="draw.points" icon={Grip} />
      <span class="divider" />
      <Select
        label="Colour"
        options={COLOUR_LABELS}
        value={colourMode.value}
        onChange={(mode) => (colourMode.value = mode)}
      />
    </div>
  );
}
