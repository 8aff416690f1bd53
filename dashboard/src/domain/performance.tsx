import { type ReactNode, useState } from 'react';
import {
  type Device,
  DomainPerformanceDocument,
  type DomainPerformanceQuery,
  type LighthouseCategory,
} from '../generated/operations.ts';
import { ScoreChart } from '../ui/charts.tsx';
import { Await } from '../ui/feedback.tsx';
import { Options } from '../ui/form.tsx';
import { bytes, DAY_MS, ifKnown, milliseconds, number, words, yesOrNo } from '../ui/format.ts';
import { Card, Facts, Table } from '../ui/layout.tsx';
import { Score } from '../ui/values.tsx';
import { Section, useDomainQuery } from './section.tsx';

type Found = NonNullable<DomainPerformanceQuery['domain']>;

const SCORES = [
  ['PERFORMANCE', 'performanceScore'],
  ['ACCESSIBILITY', 'accessibilityScore'],
  ['BEST_PRACTICES', 'bestPracticesScore'],
  ['SEO', 'seoScore'],
] as const;
const TOP_FIXES = 8;

function startOfDay(daysAgo: number): string {
  return new Date((Math.floor(Date.now() / DAY_MS) - daysAgo) * DAY_MS).toISOString();
}

function Timings({ lighthouse }: Found): ReactNode {
  return (
    lighthouse && (
      <Facts
        facts={{
          'First paint': ifKnown(lighthouse.firstContentfulPaintMs, milliseconds),
          'Largest paint': ifKnown(lighthouse.largestContentfulPaintMs, milliseconds),
          'Blocking time': ifKnown(lighthouse.totalBlockingTimeMs, milliseconds),
          'Layout shift': ifKnown(lighthouse.cumulativeLayoutShift, number),
          Report: ifKnown(lighthouse.report, ({ path }) => (
            <a href={path} target="_blank" rel="noreferrer">
              Lighthouse {lighthouse.lighthouseVersion}
            </a>
          )),
        }}
      />
    )
  );
}

function Carbon({ carbon }: Found): ReactNode {
  return (
    carbon && (
      <>
        <Facts
          facts={{
            Rating: <b>{carbon.rating}</b>,
            'One visit': `${carbon.co2Grams.toPrecision(2)} g CO₂e, estimated`,
            Transferred: `${bytes(carbon.transferBytes)} in ${carbon.requestCount} requests`,
            'Green hosting': ifKnown(carbon.greenHosting, yesOrNo),
          }}
        />
        <ul className="bars">
          {carbon.breakdown.map(({ resourceType, party, transferBytes }) => (
            <li key={party + resourceType}>
              <span>
                {words(resourceType)}
                {party === 'THIRD' && ', third party'}
              </span>
              <progress aria-hidden value={transferBytes} max={carbon.transferBytes} />
              <span>{bytes(transferBytes)}</span>
            </li>
          ))}
        </ul>
      </>
    )
  );
}

export function Performance(): ReactNode {
  const [device, setDevice] = useState<Device>('MOBILE');
  const [category, setCategory] = useState<LighthouseCategory>('PERFORMANCE');
  const [days, setDays] = useState(30);
  const loaded = useDomainQuery(DomainPerformanceDocument, {
    device,
    metric: `${device}_${category}_SCORE`,
    from: startOfDay(days - 1),
  });
  return (
    <Await loaded={loaded}>
      {({ domain }) =>
        domain && (
          <div className="split">
            <div className="stack">
              <Section title="Lighthouse" scanner="lighthouse">
                <div className="row">
                  <select
                    aria-label="Device"
                    value={device}
                    onChange={(event) => setDevice(event.target.value as Device)}
                  >
                    <Options options={{ MOBILE: 'Mobile', DESKTOP: 'Desktop' }} />
                  </select>
                  <select
                    aria-label="Period"
                    value={days}
                    onChange={(event) => setDays(Number(event.target.value))}
                  >
                    <Options options={{ 30: '30 days', 90: '90 days', 365: 'A year' }} />
                  </select>
                </div>
                <div className="tiles">
                  {SCORES.map(([each, field]) => (
                    <button key={each} aria-pressed={each === category} onClick={() => setCategory(each)}>
                      <Score value={domain.lighthouse?.[field]} />
                      {words(each)}
                    </button>
                  ))}
                </div>
                <ScoreChart title={words(category)} points={domain.series} />
              </Section>
              {domain.lighthouse && (
                <Card title={`Top fixes: ${words(category)}`}>
                  <Table
                    rows={domain.lighthouse.suggestions
                      .filter((fix) => fix.category === category)
                      .slice(0, TOP_FIXES)}
                    empty="Lighthouse has nothing to suggest."
                    columns={{
                      Fix: ({ title }) => title,
                      'Saves about': ({ savingsMs, savingsBytes }) =>
                        [savingsMs && milliseconds(savingsMs), savingsBytes && bytes(savingsBytes)]
                          .filter(Boolean)
                          .join(', ') || null,
                    }}
                  />
                </Card>
              )}
            </div>
            <div className="stack">
              {domain.lighthouse && (
                <Card title="Timings">
                  <Timings {...domain} />
                </Card>
              )}
              <Section title="Carbon" scanner="carbon">
                <Carbon {...domain} />
              </Section>
            </div>
          </div>
        )
      }
    </Await>
  );
}
