import type { ReactNode } from 'react';
import { Store, useStore } from '../api/store.ts';
import type { SiteStatus } from '../generated/operations.ts';
import { ago, moment, number, webUrl, words } from './format.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'busy' | 'blocked' | 'plain' | 'hollow';

export function Badge({
  tone = 'plain',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Unknown(): ReactNode {
  return (
    <span className="muted" role="img" aria-label="Not known" title="Not known">
      –
    </span>
  );
}

const STATUS_TONES: Record<SiteStatus, Tone> = { UP: 'good', DOWN: 'bad', BLOCKED: 'blocked' };

export function Status({
  status,
  reason,
}: {
  status?: SiteStatus | null;
  reason?: string | null;
}): ReactNode {
  if (!status) return <span className="status hollow">Not yet</span>;
  return (
    <span className={`status ${STATUS_TONES[status]}`} title={reason ?? undefined}>
      {words(status)}
    </span>
  );
}

/** Lighthouse's own bands. */
export function scoreTone(score: number): Tone {
  return score >= 90 ? 'good' : score >= 50 ? 'warn' : 'bad';
}

export function Score({ value, change }: { value?: number | null; change?: number | null }): ReactNode {
  if (value === null || value === undefined) return <Unknown />;
  return (
    <>
      <span className={`score ${scoreTone(value)}`}>{Math.round(value)}</span>
      {!!change && (
        <small className="muted">
          {' '}
          {change > 0 ? '+' : '−'}
          {Math.abs(Math.round(change))}
        </small>
      )}
    </>
  );
}

export function DaysLeft({ days, warnUnder }: { days: number | null; warnUnder: number }): ReactNode {
  if (days === null) return <Unknown />;
  if (days < 0) return <span className="score bad">Expired</span>;
  return <span className={days < warnUnder ? 'score warn' : undefined}>{number(days)} d</span>;
}

const tick = new Store(0);
setInterval(() => tick.set(tick.get() + 1), 30_000);

export function Ago({ time }: { time: string | null }): ReactNode {
  useStore(tick);
  return time ? (
    <time dateTime={time} title={moment(time)}>
      {ago(time)}
    </time>
  ) : (
    <Unknown />
  );
}

/** The only way in which a scanned site's URL becomes a link. */
export function ForeignLink({ url, children }: { url: string; children?: ReactNode }): ReactNode {
  const href = webUrl(url);
  if (href === null) return <bdi>{children ?? url}</bdi>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      <bdi>{children ?? url}</bdi>
    </a>
  );
}
