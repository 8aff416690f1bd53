import type { ReactNode } from 'react';
import { day } from './format.ts';
import { Unknown } from './values.tsx';

type Scores = readonly (number | null)[];

/** A day without an audit is a gap. Each run starts with a stroke of no length, so a lone day shows as a dot. */
function pathOf(scores: Scores): string {
  const steps = scores.map((score, index) => {
    if (score === null) return '';
    const point = `${((index / Math.max(1, scores.length - 1)) * 100).toFixed(1)} ${(100 - score).toFixed(1)}`;
    return (scores[index - 1] ?? null) === null ? `M${point}h0` : `L${point}`;
  });
  return steps.join('');
}

function describe(scores: Scores): string | null {
  const known = scores.filter((score) => score !== null).map(Math.round);
  return known.length > 0 ? `from ${known[0]} to ${known.at(-1)}` : null;
}

export function Sparkline({ scores }: { scores: Scores }): ReactNode {
  const summary = describe(scores);
  if (summary === null) return <Unknown />;
  const latest = scores.findLastIndex((score) => score !== null);
  return (
    <svg
      className="sparkline"
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={summary}
    >
      <path className="rule" d="M0 100H100" />
      <path d={pathOf(scores)} />
      <path className="latest" d={pathOf(scores.map((score, index) => (index === latest ? score : null)))} />
    </svg>
  );
}

export function ScoreChart({
  title,
  points,
}: {
  title: string;
  points: { at: string; value: number | null }[];
}): ReactNode {
  const scores = points.map(({ value }) => value);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const across = (index: number): string => `${(index / Math.max(1, points.length - 1)) * 100}%`;
  return (
    <figure className="chart">
      <svg role="img" aria-label={`${title}: ${describe(scores) ?? 'no audits'}`}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path className="rule" d="M0 0H100M0 50H100M0 100H100" />
          <path d={pathOf(scores)} />
        </svg>
        {[0, 50, 100].map((score) => (
          <text key={score} x={-8} y={`${100 - score}%`} dy={4}>
            {score}
          </text>
        ))}
        {points.map(
          ({ at, value }, index) =>
            value !== null && (
              <circle key={at} cx={across(index)} cy={`${100 - value}%`} r={3}>
                <title>{`${day(at)}: ${Math.round(value)}`}</title>
              </circle>
            ),
        )}
      </svg>
      <figcaption>
        <span>{day(first.at)}</span>
        <span>{day(last.at)}</span>
      </figcaption>
    </figure>
  );
}
