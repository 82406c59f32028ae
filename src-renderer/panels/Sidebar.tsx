import type { JSX } from 'preact';
import { z } from 'zod';
import { remembered } from '../editor/preferences';
import { Splitter, type SizeRange } from './controls/Splitter';
import { LayerList } from './LayerList';
import { SideTabs } from './SideTabs';

const WIDTHS: SizeRange = { min: 304, usual: 304, max: 560 };
const LIST_HEIGHTS: SizeRange = { min: 100, usual: 226, max: 800 };

const within = ({ min, max }: SizeRange): z.ZodNumber => z.number().min(min).max(max);
const width = remembered('sidebarWidth', within(WIDTHS), WIDTHS.usual);
const listHeight = remembered('layerListHeight', within(LIST_HEIGHTS), LIST_HEIGHTS.usual);

export function Sidebar(): JSX.Element {
  const hasUsualHeight = listHeight.value === LIST_HEIGHTS.usual;
  return (
    <aside class="sidebar" style={{ width: `${width.value}px` }}>
      <Splitter label="Width of the sidebar" edge="left" size={width} {...WIDTHS} />
      <div class={hasUsualHeight ? 'upper usual' : 'upper'} style={{ height: `${listHeight.value}px` }}>
        <LayerList />
        <Splitter label="Height of the layer list" edge="bottom" size={listHeight} {...LIST_HEIGHTS} />
      </div>
      <SideTabs />
    </aside>
  );
}
