import { setImmediate as breathe } from 'node:timers/promises';
import type { Viewer } from '../../model/account.ts';
import type { BusinessFilter } from '../../model/business.ts';
import { Refusal } from '../../model/errors.ts';
import {
  type Column,
  EXPORT_LIMITS,
  type ExportColumn,
  type ExportFormat,
  type ExportKind,
} from '../../model/export.ts';
import type { DomainFilter } from '../../model/filter.ts';
import type { Quotas } from '../plans/quotas.ts';
import { scopeOf } from '../search/scope.ts';
import { BUSINESS_COLUMNS } from './business-columns.ts';
import { DOMAIN_COLUMNS } from './domain-columns.ts';
import { EMAIL_COLUMNS } from './email-columns.ts';
import { chooseColumns, headOf, linesOf } from './formats.ts';
import { businessRows, domainRows, emailRows, emailRowsOf, type SourceParts } from './sources.ts';

export interface ExportRequest {
  kind: ExportKind;
  format: ExportFormat;
  columns?: string[] | null;
  /** For domains, and for the domains whose emails are wanted. */
  filter?: DomainFilter | null;
  businessFilter?: BusinessFilter | null;
  /** For emails, in place of a filter. */
  domain?: string;
  limit?: number | null;
}

export const EXPORT_COLUMNS: Record<ExportKind, readonly ExportColumn[]> = {
  DOMAINS: DOMAIN_COLUMNS,
  BUSINESSES: BUSINESS_COLUMNS,
  EMAILS: EMAIL_COLUMNS,
};

type Parts = SourceParts & { quotas: Quotas };

/** Streams what a filter matches. It reads only two batches ahead of its consumer. */
export class Exports {
  readonly #parts: Parts;
  /** The user and group of each export that this process is streaming. */
  readonly #running: string[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Throws what can be known to be wrong before the first row. */
  async check(
    viewer: Viewer,
    { kind, columns, filter, businessFilter, limit }: ExportRequest,
  ): Promise<void> {
    const { search, businesses, quotas } = this.#parts;
    chooseColumns(EXPORT_COLUMNS[kind], columns);
    if (typeof limit === 'number' && limit < 1)
      throw new Refusal('INVALID', `limit must be 1 or more, not ${limit}.`, ['input', 'limit']);
    if (kind === 'BUSINESSES' ? filter : businessFilter) {
      const [wrong, right] =
        filter && kind === 'BUSINESSES' ? ['filter', 'businessFilter'] : ['businessFilter', 'filter'];
      throw new Refusal('INVALID', `An export of ${kind.toLowerCase()} takes ${right}, not ${wrong}.`, [
        'input',
        wrong,
      ]);
    }
    if (kind === 'BUSINESSES') await businesses.list(viewer, businessFilter ?? null, { first: 0 });
    else scopeOf(viewer, filter ?? null, []);

    const { left } = (await quotas.left(viewer)).exportRows;
    if (left === null || (limit ?? Infinity) <= left) return;
    // Only domains can be counted beforehand.
    const rows = kind === 'DOMAINS' ? (await search.count(viewer, filter ?? null)).value : 1;
    if (rows <= left) return;
    const remedy = left > 0 ? `, and ${rows} domains match. Narrow the filter, or give a limit` : '';
    throw new Refusal('LIMIT_EXCEEDED', `Your plan has ${left} export rows left today${remedy}.`, [
      'input',
      'limit',
    ]);
  }

  /** The file in pieces of whole lines. It throws unless it is whole; a refusal that is known at once comes before any piece. */
  async *stream(viewer: Viewer, request: ExportRequest, signal: AbortSignal): AsyncGenerator<string> {
    const { atOnce, atOncePerUser } = EXPORT_LIMITS;
    // A client's key cannot take its agency's places.
    const holder = `${viewer.id} ${viewer.group ?? ''}`;
    const own = this.#running.filter((id) => id === holder).length;
    if (own >= atOncePerUser || this.#running.length >= atOnce) {
      const whose = own >= atOncePerUser ? `${own} of your exports` : `${atOnce} exports`;
      throw new Refusal('LIMIT_EXCEEDED', `${whose} are running. Try again when one has finished.`);
    }
    this.#running.push(holder);
    try {
      await this.check(viewer, request);
      yield* await this.#open(viewer, request, signal);
    } finally {
      this.#running.splice(this.#running.indexOf(holder), 1);
    }
  }

  async #open(viewer: Viewer, request: ExportRequest, signal: AbortSignal): Promise<AsyncGenerator<string>> {
    const parts = this.#parts;
    const { kind, columns: names, filter = null, businessFilter = null, domain } = request;
    const write = <Row>(
      columns: Column<Row>[],
      batches: AsyncIterable<Row[]> | Row[][],
    ): AsyncGenerator<string> => this.#pieces(viewer, request, columns, batches, signal);
    if (kind === 'BUSINESSES')
      return write(chooseColumns(BUSINESS_COLUMNS, names), businessRows(parts, viewer, businessFilter));
    if (kind === 'EMAILS') {
      const rows =
        domain === undefined
          ? emailRows(parts, viewer, filter, signal)
          : [await emailRowsOf(parts, viewer, domain)];
      return write(chooseColumns(EMAIL_COLUMNS, names), rows);
    }
    const columns = chooseColumns(DOMAIN_COLUMNS, names);
    return write(columns, domainRows(parts, viewer, filter, columns, signal));
  }

  async *#pieces<Row>(
    viewer: Viewer,
    { format, limit }: ExportRequest,
    columns: Column<Row>[],
    batches: AsyncIterable<Row[]> | Row[][],
    signal: AbortSignal,
  ): AsyncGenerator<string> {
    const { quotas } = this.#parts;
    yield headOf(format, columns);
    let wanted = limit ?? Infinity;
    for await (const batch of batches) {
      // Other requests get a turn, and the next read gets under way.
      await breathe();
      signal.throwIfAborted();
      const rows = batch.slice(0, wanted);
      if (rows.length > 0) {
        await quotas.takeExportRows(viewer, rows.length);
        yield linesOf(format, columns, rows);
      }
      if ((wanted -= rows.length) === 0) return;
    }
  }
}
