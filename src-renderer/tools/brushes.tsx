import {
  ArrowDownToLine,
  ArrowUpFromLine,
  AudioWaveform,
  ChartNoAxesColumnIncreasing,
  CloudRain,
  Eraser,
  FoldVertical,
  Pipette,
  Pointer,
  Triangle,
  Waves,
} from 'lucide-preact';
import { erase } from '../../src-core/brushes/erase';
import { erode } from '../../src-core/brushes/erode';
import { flatten } from '../../src-core/brushes/flatten';
import { noise } from '../../src-core/brushes/noise';
import { lower, raise } from '../../src-core/brushes/raise';
import { setHeight } from '../../src-core/brushes/set-height';
import { sharpen } from '../../src-core/brushes/sharpen';
import { smooth } from '../../src-core/brushes/smooth';
import { smudge } from '../../src-core/brushes/smudge';
import { sculptTarget } from '../../src-core/brushes/target';
import { terrace } from '../../src-core/brushes/terrace';
import { KnollError } from '../../src-core/errors';
import { heightAt } from '../../src-core/field/surface';
import { anyMetres, positiveMetres } from '../../src-core/layers/params';
import { tidy } from '../../src-core/maths';
import { land } from '../editor/land';
import { selectedLayer } from '../editor/session';
import { cloneTool } from './brush-clone';
import { BrushBar, SettingField } from './brush-options';
import { rampTool } from './brush-ramp';
import { brushOptions, brushSizeLimits, noiseGrain, targetHeight, terraceStep } from './brush-settings';
import { brushTool, sculptingTool, sculptWith } from './brush-tool';
import { maskTool } from './mask-tool';
import { materialTool } from './material-tool';
import type { Tool } from './tool';

export const brushTools: readonly Tool[] = [
  brushTool(raise, {
    command: 'tool.raise',
    icon: ArrowUpFromLine,
    hint: 'Drag to raise the land. Ctrl lowers it, and Shift smooths it.',
  }),
  brushTool(lower, {
    command: 'tool.lower',
    icon: ArrowDownToLine,
    hint: 'Drag to lower the land. Ctrl raises it, and Shift smooths it.',
  }),
  brushTool(smooth, { command: 'tool.smooth', icon: Waves, hint: 'Drag to soften bumps and edges.' }),
  brushTool(flatten, {
    command: 'tool.flatten',
    icon: FoldVertical,
    hint: 'Drag to level the land to the height where you press.',
  }),
  brushTool((canvas, start) => setHeight(targetHeight.value)(canvas, start), {
    command: 'tool.setHeight',
    icon: Pipette,
    hint: 'Drag to bring the land to one height. Type it, or Ctrl+click the land to pick it.',
    pick: (place) => (targetHeight.value = tidy(heightAt(land.value!, place))),
    Options: () => (
      <BrushBar>
        <SettingField label="Height" title="Ctrl+click the land to pick it" {...anyMetres} setting={targetHeight} />
      </BrushBar>
    ),
  }),
  rampTool,
  brushTool((canvas, start) => terrace(terraceStep.value)(canvas, start), {
    command: 'tool.terrace',
    icon: ChartNoAxesColumnIncreasing,
    hint: 'Drag to cut slopes into level steps. Ctrl puts the steps halfway between.',
    Options: () => (
      <BrushBar>
        <SettingField label="Step" title="The height of each step" {...positiveMetres} setting={terraceStep} />
      </BrushBar>
    ),
  }),
  brushTool((canvas, start) => noise(noiseGrain.value, brushOptions.value.seed)(canvas, start), {
    command: 'tool.noise',
    icon: AudioWaveform,
    hint: 'Drag to roughen the land. Ctrl swaps the bumps and the hollows.',
    Options: () => (
      <BrushBar>
        <SettingField
          label="Grain"
          title="The width of the bumps"
          {...positiveMetres}
          {...brushSizeLimits.value}
          setting={noiseGrain}
        />
      </BrushBar>
    ),
  }),
  brushTool(sharpen, {
    command: 'tool.sharpen',
    icon: Triangle,
    hint: 'Drag to bring out crests and creases. Ctrl softens them.',
  }),
  brushTool(smudge, { command: 'tool.smudge', icon: Pointer, hint: 'Drag to push the land along, like wet clay.' }),
  brushTool(erode, {
    command: 'tool.erode',
    icon: CloudRain,
    hint: 'Drag over a slope to cut gullies. Each stroke deepens them.',
  }),
  cloneTool,
  sculptingTool(
    { command: 'tool.erase', icon: Eraser, hint: 'Drag to take brush work away, back to the land beneath.' },
    (start, settings, stroke) => {
      if (sculptTarget(start, selectedLayer.value?.id).terrain !== start) {
        throw new KnollError('there is no brush work here to erase. Select a sculpt layer that is shown and unlocked');
      }
      return sculptWith(erase)(start, settings, stroke);
    },
  ),
  materialTool,
  maskTool,
];
