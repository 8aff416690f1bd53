import { type Facts, rowWrite, type RowWrite } from '../../core/finding.ts';
import { statusSpans } from '../../datasources/tables/history.ts';
import { holdMs, monthStart } from '../../model/availability.ts';
import type { SiteStatus } from '../../model/findings.ts';

export type StatusFacts = Pick<Facts<'probe'>, 'clear_status' | 'span_started_at' | 'span_holds_until'>;

export interface StatusLook {
  status: SiteStatus;
  at: Date;
  /** Null while nobody tracks the domain. */
  refreshHours: number | null;
}

/** A look extends the last span if it agrees with it and comes in time. Each month starts anew, for readers. */
export function statusFacts(
  { status, at, refreshHours }: StatusLook,
  previous: Facts<'probe'> | null,
): StatusFacts {
  const clear_status = status === 'BLOCKED' ? (previous?.clear_status ?? null) : status;
  if (refreshHours === null) return { clear_status, span_started_at: null, span_holds_until: null };
  const isInTime = previous?.site_status === status && Number(previous.span_holds_until) >= at.getTime();
  const start = isInTime ? previous.span_started_at : null;
  return {
    clear_status,
    span_started_at: start && start.getTime() >= monthStart(at.getTime()) ? start : at,
    span_holds_until: new Date(at.getTime() + holdMs(refreshHours)),
  };
}

export function spanRows(domain: string, look: StatusLook, previous: Facts<'probe'> | null): RowWrite[] {
  const { span_started_at: started_at, span_holds_until: holds_until } = statusFacts(look, previous);
  if (started_at === null) return [];
  const key = { domain, year: started_at.getUTCFullYear(), started_at };
  return [rowWrite(statusSpans, key, { status: look.status, holds_until })];
}
