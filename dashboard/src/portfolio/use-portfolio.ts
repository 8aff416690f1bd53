import { useCallback, useEffect, useState } from 'react';
import { request } from '../api/client.ts';
import { readRows } from '../api/use-list.ts';
import { type Loaded, useLoad } from '../api/use-query.ts';
import {
  PortfolioDocument,
  type PortfolioFilter,
  type PortfolioOrder,
  type PortfolioQuery,
} from '../generated/operations.ts';

type Portfolio = PortfolioQuery['portfolio'];

const FIRST_ROWS = 100;
const ROWS_AHEAD = 50;
const GROWTH = 4;
const REFRESH_MS = 15_000;
const FIRST_LOOK_MS = 3000;
const REFRESH_MS_PER_ROW = 40;

/** Loads a screenful at first, and more as the scrolling nears the end of what it has. */
export function usePortfolio(
  filter: PortfolioFilter,
  orderBy: PortfolioOrder,
): Loaded<Portfolio> & { reach: (rows: number) => void } {
  const [reached, reach] = useState(0);
  const key = JSON.stringify([filter, orderBy]);
  let count = FIRST_ROWS;
  while (count < reached + ROWS_AHEAD) count *= GROWTH;

  const load = async (): Promise<Portfolio> => {
    const all = await readRows(
      async (paging) => (await request(PortfolioDocument, { filter, orderBy, ...paging })).portfolio,
      count,
    );
    // A site whose rank changed between two pages can come twice.
    return { ...all, nodes: [...new Map(all.nodes.map((site) => [site.name, site])).values()] };
  };
  const loaded = useLoad(`${count} ${key}`, load, Math.max(REFRESH_MS, count * REFRESH_MS_PER_ROW));
  // Sites that were just added get their status within seconds.
  const unchecked = loaded.data?.problemCounts.find(({ problem }) => problem === 'UNCHECKED')?.count;
  useEffect(() => {
    if (!unchecked) return;
    const timer = setTimeout(loaded.reload, FIRST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [unchecked]);
  return { ...loaded, reach: useCallback((rows) => reach(Math.ceil(rows / ROWS_AHEAD) * ROWS_AHEAD), []) };
}
