import type { ComponentType, JSX, TargetedKeyboardEvent } from 'preact';
import { sideTab } from '../editor/side-tab';
import { BrushTab } from './BrushTab';
import { Inspector } from './Inspector';
import { MaterialsTab } from './materials/MaterialsTab';
import { MeasureTab } from './measure/MeasureTab';
import { ViewTab } from './ViewTab';

const TABS: Readonly<Record<string, ComponentType>> = {
  Layer: Inspector,
  Brush: BrushTab,
  Materials: MaterialsTab,
  Measure: MeasureTab,
  View: ViewTab,
};
const LABELS = Object.keys(TABS);

function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step) return;
  const index = (LABELS.indexOf(sideTab.value) + step + LABELS.length) % LABELS.length;
  sideTab.value = LABELS[index];
  (currentTarget.children[index] as HTMLElement).focus();
}

export function SideTabs(): JSX.Element {
  const open = LABELS.includes(sideTab.value) ? sideTab.value : LABELS[0];
  const Panel = TABS[open];
  return (
    <section>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {LABELS.map((label) => (
          <button
            key={label}
            type="button"
            role="tab"
            aria-selected={label === open}
            tabIndex={label === open ? 0 : -1}
            onClick={() => (sideTab.value = label)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-label={`${open} tab`} key={open}>
        <Panel />
      </div>
    </section>
  );
}
