import type { ReactNode } from 'react';
import { useQuery } from '../api/use-query.ts';
import { GroupsDocument, type PortfolioFilter, type SiteProblem } from '../generated/operations.ts';
import { setParameter } from '../shell/router.tsx';
import { number } from '../ui/format.ts';
import { PROBLEMS } from './problems.ts';

interface Props {
  text: string;
  filter: PortfolioFilter;
  counts: { problem: SiteProblem; count: number }[];
}

export function PortfolioFilters({ text, filter, counts }: Props): ReactNode {
  const groups = useQuery(GroupsDocument, {}).data?.viewer.groups ?? [];
  const chosen = filter.problems?.[0];
  return (
    <div className="row filters">
      <input
        type="search"
        aria-label="Filter by name or group"
        placeholder="Filter sites"
        value={text}
        onChange={(event) => setParameter('text', event.target.value)}
      />
      <select
        aria-label="Group"
        value={filter.group ?? ''}
        onChange={(event) => setParameter('group', event.target.value)}
      >
        <option value="">All groups</option>
        {groups.map(({ name, size }) => (
          <option key={name} value={name}>
            {name} ({number(size)})
          </option>
        ))}
      </select>
      <div className="chips">
        {counts
          .filter(({ count, problem }) => count > 0 || problem === chosen)
          .map(({ problem, count }) => (
            <button
              key={problem}
              className="chip"
              aria-pressed={problem === chosen}
              onClick={() => setParameter('problem', problem === chosen ? null : problem)}
            >
              {PROBLEMS[problem].label} <b className={`score ${PROBLEMS[problem].tone}`}>{number(count)}</b>
            </button>
          ))}
      </div>
    </div>
  );
}
