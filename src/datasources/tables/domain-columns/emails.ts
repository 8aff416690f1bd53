import type { EmailValidation } from '../../../model/email-validation.ts';
import { boolean, int, listOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const emailValidation = record<EmailValidation>('email_validation', {
  email: text,
  verdict: oneOf(),
  reasonCode: oneOf(),
  reason: text,
  isFormatValid: boolean,
  isDisposable: boolean,
  isRole: boolean,
  hasMxRecord: boolean,
  mxHost: text,
  mxIpAddress: text,
  mxCountryCode: text,
  isCatchAll: boolean,
  smtpCode: int,
  checkedAt: timestamp,
});

export const emailsColumns = ownedBy('emails', {
  emails_found_at: timestamp,
  email_validations: listOf(emailValidation),
});
