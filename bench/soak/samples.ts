import { median } from '../figures.ts';

export const GAUGES = {
  'resident MB': { metric: 'process_resident_memory_bytes', unit: 2 ** 20, pick: median },
  // The heap is a sawtooth, and its low points are what survives a collection.
  'heap MB': {
    metric: 'nodejs_heap_size_used_bytes',
    unit: 2 ** 20,
    pick: (all: number[]) => Math.min(...all),
  },
  handles: { metric: 'nodejs_active_resources_total', unit: 1, pick: median },
  'open files': { metric: 'process_open_fds', unit: 1, pick: median },
};

export type Figures = Map<string, number>;

/** Every series of `/metrics`, by its name and labels. */
export async function scrape(url: string): Promise<Figures> {
  const text = await (await fetch(`${url}/metrics`)).text();
  return new Map(
    text.matchAll(/^([a-z].*) (\S+)$/gm).map(([, series = '', value]) => [series, Number(value)]),
  );
}

/** One figure for each gauge that the platform has, over a minute's scrapes. */
export function summarise(scrapes: Figures[]): Figures {
  return new Map(
    Object.entries(GAUGES).flatMap(([name, { metric, unit, pick }]): [string, number][] => {
      const values = scrapes.flatMap((figures) => figures.get(metric) ?? []);
      return values.length > 0 ? [[name, pick(values) / unit]] : [];
    }),
  );
}
