import type { NamedValues } from '../../analysis/tech/subjects.ts';
import type { Probes } from '../tech/matching.ts';

export interface LivePage {
  html: string;
  css: string;
  globals: NamedValues;
  properties: NamedValues;
}

/** As much of a browser's window as is used here. */
interface PageWindow {
  Element: new () => unknown;
  HTMLCollection: new () => unknown;
  frames: ArrayLike<unknown>;
  document: {
    documentElement: { outerHTML: string } | null;
    styleSheets: Iterable<{ cssRules: Iterable<{ cssText: string }> }>;
    querySelectorAll(selector: string): Iterable<object>;
  };
}

/** Runs inside the page, so it can use nothing else from this module. */
export function readLivePage(probes: Probes, maxLength: number): LivePage {
  const window = globalThis as unknown as PageWindow;
  const { document } = window;
  // Getters throw, and so do another origin's frames and style sheets.
  const orNothing = <T>(read: () => T[]): T[] => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const entry = (key: string, value: unknown): NamedValues => {
    if (value === undefined || value === null) return [];
    const isPlain = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
    return [[key, isPlain ? String(value).slice(0, 200) : 'true']];
  };
  const member = (owner: unknown, name: string): unknown => (owner as Record<string, unknown> | null)?.[name];

  const globals = probes.globals.flatMap((chain) =>
    orNothing(() => {
      const [first = '', ...rest] = chain.split(/[.[\]'"]+/).filter(Boolean);
      const root = member(window, first);
      // An element's id and a frame's name are globals too, and say nothing about scripts.
      const isMarkup =
        !Object.hasOwn(window, first) &&
        (root instanceof window.Element ||
          root instanceof window.HTMLCollection ||
          Array.from(window.frames).includes(root));
      return isMarkup ? [] : entry(chain, rest.reduce(member, root));
    }),
  );

  const properties = probes.properties.flatMap(({ key, selector, property }) =>
    orNothing(() => {
      // A final * stands for a random suffix, such as React's.
      const nameOn = (element: object): string =>
        (property.endsWith('*') &&
          Object.keys(element).find((name) => name.startsWith(property.slice(0, -1)))) ||
        property;
      const elements = [...document.querySelectorAll(selector)].slice(0, 500);
      return elements.flatMap((element) => entry(key, member(element, nameOn(element)))).slice(0, 1);
    }),
  );

  const css = [...document.styleSheets].flatMap((sheet) =>
    orNothing(() => [...sheet.cssRules].slice(0, 3000).map(({ cssText }) => cssText)),
  );
  const html = document.documentElement?.outerHTML ?? '';
  return { html: html.slice(0, maxLength), css: css.join('\n').slice(0, maxLength), globals, properties };
}
