import type { EmailValidation } from '../../model/email-validation.ts';
import type { Column, ColumnType } from '../../model/export.ts';

export interface EmailRow extends EmailValidation {
  domain: string;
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

function column(
  heading: string,
  type: ColumnType,
  of: Column<EmailRow>['of'],
  isDefault = true,
): Column<EmailRow> {
  return { name: heading.toLowerCase().replaceAll(' ', '_'), heading, type, isDefault, of };
}

/** The defaults are those of validated_emails.csv. Add to the others, and never rename one. */
export const EMAIL_COLUMNS: readonly Column<EmailRow>[] = [
  column('Domain', 'TEXT', (row) => row.domain),
  column('Email', 'TEXT', (row) => row.email),
  column('Format Valid', 'BOOLEAN', (row) => row.isFormatValid),
  column('MX Record Found', 'BOOLEAN', (row) => row.isFormatValid && row.hasMxRecord),
  column('MX Host', 'TEXT', (row) => row.mxHost),
  column('MX IP', 'TEXT', (row) => row.mxIpAddress),
  column('Country', 'TEXT', (row) => row.mxCountryCode),
  column('SMTP Valid', 'BOOLEAN', (row) => smtpOf(row)[0]),
  column('SMTP Reason', 'TEXT', (row) => smtpOf(row)[1]),
  column('Verdict', 'TEXT', (row) => row.verdict, false),
  column('Reason Code', 'TEXT', (row) => row.reasonCode, false),
  column('Disposable', 'BOOLEAN', (row) => row.isDisposable, false),
  column('Role', 'BOOLEAN', (row) => row.isRole, false),
  column('Catch All', 'BOOLEAN', (row) => row.isCatchAll, false),
  column('Checked At', 'TIME', (row) => row.checkedAt, false),
];
