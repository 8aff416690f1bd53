export const EMAIL_VERDICTS = ['DELIVERABLE', 'RISKY', 'UNDELIVERABLE', 'UNKNOWN'] as const;
export type EmailVerdict = (typeof EMAIL_VERDICTS)[number];

/** Each reason code, with its verdict and wording. Codes are stable: add to them, never rename one. */
export const EMAIL_REASONS = {
  accepted: ['DELIVERABLE', 'The mail server accepts this address, and refuses a made-up one.'],
  'catch-all': ['RISKY', 'The mail server is a catch-all: it accepts a made-up address too.'],
  disposable: ['RISKY', 'The domain hands out disposable addresses.'],
  'mailbox-full': ['RISKY', 'The mailbox exists, but is full.'],
  'bad-syntax': ['UNDELIVERABLE', 'The syntax is not that of an email address.'],
  'no-such-domain': ['UNDELIVERABLE', 'The domain does not exist.'],
  'null-mx': ['UNDELIVERABLE', 'The domain takes no mail (null MX).'],
  'no-mail-server': ['UNDELIVERABLE', 'The domain has no mail server with an address.'],
  'no-such-mailbox': ['UNDELIVERABLE', 'The mail server has no such mailbox.'],
  'mailbox-disabled': ['UNDELIVERABLE', 'The mailbox is disabled.'],
  'not-probed': [
    'UNKNOWN',
    'The domain takes mail. The mailbox was not tried, since BLUEFROG_SMTP_PROBE is off.',
  ],
  unverifiable: ['UNKNOWN', 'The mailbox cannot be verified.'],
  greylisted: ['UNKNOWN', 'The mail server asks us to retry in some minutes, as greylisting does.'],
  'dns-error': ['UNKNOWN', 'The mail servers could not be looked up.'],
  'smtp-refused': ['UNKNOWN', 'The mail server refuses us, which says nothing of the mailbox.'],
  'smtp-error': ['UNKNOWN', 'The mail server could not be asked.'],
} as const satisfies Record<string, readonly [EmailVerdict, string]>;

export type EmailReasonCode = keyof typeof EMAIL_REASONS;

export interface EmailValidation {
  email: string;
  verdict: EmailVerdict;
  reasonCode: EmailReasonCode;
  reason: string;
  isFormatValid: boolean;
  isDisposable: boolean | null;
  isRole: boolean | null;
  hasMxRecord: boolean | null;
  mxHost: string | null;
  mxIpAddress: string | null;
  mxCountryCode: string | null;
  isCatchAll: boolean | null;
  /** Of the reply to RCPT. */
  smtpCode: number | null;
  checkedAt: Date;
}
