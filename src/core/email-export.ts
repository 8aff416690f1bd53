import { getRow } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { domainsProcessed, factsKey } from '../datasources/tables/domains-processed.ts';
import { csvLine } from '../model/csv.ts';
import { parseDomainName } from '../model/domain-name.ts';
import type { EmailValidation } from '../model/email-validation.ts';
import { Refusal } from '../model/errors.ts';

const HEADER = csvLine([
  'Domain',
  'Email',
  'Format Valid',
  'MX Record Found',
  'MX Host',
  'MX IP',
  'Country',
  'SMTP Valid',
  'SMTP Reason',
]);
const PAGE_ROWS = 500;

function yesNo(value: boolean | null): string | null {
  return value === null ? null : value ? 'Yes' : 'No';
}

/** Validity is null where a server was asked and could not tell. */
function smtpOf({
  verdict,
  reasonCode,
  smtpCode,
  isCatchAll,
  hasMxRecord,
}: EmailValidation): [valid: boolean | null, reason: string] {
  if (reasonCode === 'smtp-error') return [null, 'SMTP error'];
  if (smtpCode === null) {
    if (reasonCode === 'smtp-refused') return [null, 'SMTP error'];
    return [false, verdict === 'UNDELIVERABLE' && hasMxRecord === false ? 'No MX record' : 'Not attempted'];
  }
  if (verdict === 'UNDELIVERABLE') return [false, `Rejected (${smtpCode})`];
  if (smtpCode <= 251) return [isCatchAll === false ? true : null, `Accepted (${smtpCode})`];
  return [null, `Other (${smtpCode})`];
}

function linesOf(domain: string, validations: EmailValidation[]): string[] {
  return validations.map((validation) => {
    const { email, isFormatValid, hasMxRecord, mxHost, mxIpAddress, mxCountryCode } = validation;
    const [isValid, reason] = smtpOf(validation);
    const found = yesNo(isFormatValid && hasMxRecord);
    return csvLine([
      domain,
      email,
      yesNo(isFormatValid),
      found,
      mxHost,
      mxIpAddress,
      mxCountryCode,
      yesNo(isValid),
      reason,
    ]);
  });
}

async function* allLines(store: Store): AsyncGenerator<string> {
  yield HEADER;
  let cursor: string | null | undefined;
  while (cursor !== null) {
    const page = await store.scan(domainsProcessed, {
      limit: PAGE_ROWS,
      cursor,
      columns: ['email_validations'],
    });
    yield page.rows.flatMap((row) => linesOf(`${row.domain}.${row.tld}`, row.email_validations)).join('');
    cursor = page.cursor;
  }
}

/** validated_emails.csv in pieces, each read only when asked for. For the operator: it checks no viewer. */
export async function emailsCsv(store: Store, pasted?: string): Promise<AsyncIterable<string> | string[]> {
  if (pasted === undefined) return allLines(store);
  const domain = parseDomainName(pasted);
  const row = await getRow(store, domainsProcessed, factsKey(domain), [
    'emails_found_at',
    'email_validations',
  ]);
  if (!row?.emails_found_at) {
    throw new Refusal('NOT_FOUND', `The emails scanner has no result for ${domain.name}. Scan it first.`);
  }
  return [HEADER, ...linesOf(domain.name, row.email_validations)];
}
