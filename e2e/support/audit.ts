import axe from 'axe-core';
import type { Page } from 'playwright/test';

/** Call it once for a page, before `violationsIn`. */
export async function installAxe(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  await page.evaluate(() => {
    // Axe cannot judge text on a gradient. A number field is at its worst when its bar is full.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.number:not(:focus-within) { background: var(--fill) }');
    document.adoptedStyleSheets = [sheet];
  });
}

/** What axe rates as serious or critical in a part of the page, in either theme. */
export function violationsIn(page: Page, part: string): Promise<string[]> {
  return page.evaluate(async (selector) => {
    const found: string[] = [];
    // Only colours differ between the themes.
    for (const [theme, runOnly] of [['light', ['color-contrast']], ['dark']] as [string, string[]?][]) {
      document.documentElement.dataset.theme = theme;
      const checker = Reflect.get(window, 'axe') as typeof axe;
      const { violations } = await checker.run(selector, {
        ...(runOnly && { runOnly }),
        preload: false,
        resultTypes: ['violations'],
      });
      for (const { id, nodes } of violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')) {
        found.push(...nodes.map(({ html, failureSummary }) => `${theme}, ${id}: ${html} ${failureSummary}`));
      }
    }
    return found;
  }, part);
}

/** The controls in a part of the page that look the same with the keyboard's focus as without it. */
export function unmarkedFocusIn(page: Page, part: string): Promise<string[]> {
  return page.locator(part).evaluate((root) => {
    const before = document.activeElement as HTMLElement;
    const controls = [...root.querySelectorAll<HTMLElement>('button, input, select, textarea, [tabindex="0"]')];
    const ringsNear = (control: Element): string =>
      [control.parentElement!, ...control.parentElement!.querySelectorAll('*')]
        .map((element) => getComputedStyle(element))
        .map(
          ({ outlineStyle, outlineWidth, outlineColor, boxShadow }) =>
            `${outlineStyle === 'none' || outlineWidth === '0px' ? '' : outlineWidth + outlineColor}${boxShadow}`,
        )
        .join();
    const unmarked = controls
      .filter((control) => control !== before && control.checkVisibility() && !control.matches(':disabled'))
      .filter((control) => {
        control.focus({ focusVisible: true, preventScroll: true });
        const focused = ringsNear(control);
        control.blur();
        return focused === ringsNear(control);
      });
    before.focus({ preventScroll: true });
    return unmarked.map((control) => control.outerHTML.slice(0, 120));
  });
}

/** Whatever in a part of the page is too narrow for what it holds, or lies outside the window. */
export function crampedIn(page: Page, part: string): Promise<string[]> {
  return page.locator(part).evaluate((root) => {
    const { left, top, right, bottom } = root.getBoundingClientRect();
    const isOutside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    const ruler = document.createElement('canvas').getContext('2d')!;
    const isTooNarrow = (element: Element): boolean => {
      const style = getComputedStyle(element);
      if (element instanceof HTMLSelectElement) {
        ruler.font = `${style.fontSize} ${style.fontFamily}`;
        return ruler.measureText(element.selectedOptions[0].text).width + 26 > element.clientWidth;
      }
      // Names and hints may end in an ellipsis. Numbers may not.
      const mayOverflow =
        (style.textOverflow === 'ellipsis' && !element.matches('input')) ||
        element.matches('svg *, .frame-map, .compass');
      return !mayOverflow && element.scrollWidth > element.clientWidth + 1;
    };
    const cramped = [root, ...root.querySelectorAll('*')].filter(
      (element) => element.checkVisibility() && isTooNarrow(element),
    );
    return [...(isOutside ? [root] : []), ...cramped].map((element) => element.outerHTML.slice(0, 120));
  });
}
