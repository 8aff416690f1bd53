import type { ReactNode } from 'react';
import { useQuery } from '../api/use-query.ts';
import {
  type CountedFragment,
  CoverageDocument,
  type CoverageQuery,
  type DomainFilter,
} from '../generated/operations.ts';
import { navigate, useAddress } from '../shell/router.tsx';
import { DialogButton } from '../ui/buttons.tsx';
import { Options, Tick } from '../ui/form.tsx';
import { counted, number, words } from '../ui/format.ts';
import { ScreenHeading } from '../ui/layout.tsx';
import { ConditionForm } from './condition-form.tsx';
import { ExportForm } from './export-form.tsx';
import { Facets } from './facets.tsx';
import { Matches } from './matches.tsx';
import { type Condition, describe, filterOf, readSearch, type Search, searchPath } from './search.ts';
import { ShortlistForm, ShortlistScans } from './shortlist.tsx';

function domains({ value, isExact }: CountedFragment): string {
  return `${isExact ? '' : 'At least '}${counted(value, 'domain')}`;
}

function Undecided({
  filter,
  coverage: { undecided, gaps },
}: {
  filter: DomainFilter;
  coverage: CoverageQuery['domainCoverage'];
}): ReactNode {
  if (undecided.value === 0) return null;
  return (
    <div className="notice row">
      <p className="lead">
        <b>{domains(undecided)} could match too.</b> Not measured yet:{' '}
        {gaps.map(({ field, count }) => `${words(field)} (${number(count.value)})`).join(', ')}.
      </p>
      <DialogButton label="Scan the undecided">
        {(close) => (
          <ShortlistForm
            filter={{ undecided: filter }}
            suggested={gaps.flatMap(({ scanner }) => scanner ?? [])}
            close={close}
          />
        )}
      </DialogButton>
    </div>
  );
}

export function ExploreScreen(): ReactNode {
  const search = readSearch(useAddress().searchParams);
  const { conditions } = search;
  const filter = filterOf(search);
  const { data, isBehind } = useQuery(CoverageDocument, { filter });
  const coverage = isBehind ? undefined : data?.domainCoverage;
  const change = (changes: Partial<Search>): void => navigate(searchPath({ ...search, ...changes }));
  const add = (condition: Condition): void =>
    change({
      conditions: [...conditions.filter((other) => describe(other) !== describe(condition)), condition],
    });

  return (
    <>
      <ScreenHeading
        title="Explore"
        note={<span role="status">{coverage && domains(coverage.matching)}</span>}
      >
        <DialogButton label="Scan the matches">
          {(close) => <ShortlistForm filter={filter} suggested={['lighthouse']} close={close} />}
        </DialogButton>
        <DialogButton label="Export" isPrimary>
          {(close) => <ExportForm filter={filter} close={close} />}
        </DialogButton>
      </ScreenHeading>
      <section className="card stack" aria-label="Filter">
        <ConditionForm add={add} />
        <div className="row">
          <Tick
            label="Live sites only"
            title="Up, not parked, and not redirecting to another domain"
            checked={!search.includesDead}
            onChange={() => change({ includesDead: !search.includesDead })}
          />
          {conditions.length > 1 && (
            <select
              aria-label="Conditions to meet"
              value={search.matchesAny ? 'any' : 'all'}
              onChange={(event) => change({ matchesAny: event.target.value === 'any' })}
            >
              <Options options={{ all: 'All of', any: 'Any of' }} />
            </select>
          )}
          {conditions.map((condition, index) => (
            <button
              key={index}
              className="chip removable"
              aria-label={`Remove: ${describe(condition)}`}
              onClick={() => change({ conditions: conditions.toSpliced(index, 1) })}
            >
              {describe(condition)}
            </button>
          ))}
        </div>
      </section>
      {coverage && <Undecided filter={filter} coverage={coverage} />}
      <ShortlistScans />
      <div className="split narrow-side">
        <Matches filter={filter} order={search.order} />
        <Facets filter={filter} add={add} />
      </div>
    </>
  );
}
