import { MINUTE_MS } from '../../model/clock.ts';
import type { EmailValidation } from '../../model/email-validation.ts';
import { changed } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { checkEmails, type EmailCheck } from '../mail/check-emails.ts';
import type { Scanner } from '../scanner.ts';
import { SURVEY_SECONDS } from '../site/survey.ts';

const CHECK_SECONDS = 120;
// Most greylists open after five minutes.
const RETRY_MS = 6 * MINUTE_MS;

function betterOf(
  { validation, failure, isProvisional }: EmailCheck,
  earlier?: EmailValidation,
): EmailValidation {
  if (earlier === undefined) return validation;
  if (failure !== null || (isProvisional && earlier.verdict !== 'UNKNOWN')) return earlier;
  const isSameHost = earlier.mxIpAddress === validation.mxIpAddress;
  return {
    ...validation,
    mxCountryCode: validation.mxCountryCode ?? (isSameHost ? earlier.mxCountryCode : null),
  };
}

const emails: Scanner<'emails'> = {
  name: 'emails',
  description: "Validates the site's email addresses: syntax, mail servers and, if allowed, the mailboxes.",
  lane: 'light',
  needs: ['site'],
  floorHours: 168,
  untrackedHours: null,
  timeoutSeconds: SURVEY_SECONDS + CHECK_SECONDS + 30,

  async run(visit) {
    const site = await visit.stored(['last_enriched', 'emails']);
    if (!site?.last_enriched) {
      throw new ScanFailure(
        'needs-other-scanner',
        'The site scanner has not read this site yet, so no addresses are known.',
      );
    }
    const checks = await checkEmails(visit, site.emails, CHECK_SECONDS, visit.signal);
    const lookedUp = checks.filter(({ validation }) => validation.isFormatValid);
    if (lookedUp[0]?.failure && lookedUp.every(({ failure }) => failure)) throw lookedUp[0].failure;
    return {
      facts: { email_validations: checks.map(({ validation }) => validation) },
      carryOver: ({ email_validations: earlier }) => ({
        email_validations: checks.map((check) =>
          betterOf(
            check,
            earlier.find(({ email }) => email === check.validation.email),
          ),
        ),
      }),
      retryAfterMs: checks.some(({ isProvisional }) => isProvisional) ? RETRY_MS : undefined,
    };
  },

  // Addresses that come and go are the site scanner's news, and UNKNOWN is none.
  changes: (previous, current) =>
    current.email_validations.flatMap(({ email, verdict }) => {
      const before =
        previous.email_validations.find((earlier) => earlier.email === email)?.verdict ?? 'UNKNOWN';
      return before === 'UNKNOWN' || verdict === 'UNKNOWN'
        ? []
        : changed('email-verdict', before, verdict, email);
    }),

  searchValues: () => ({}),
};

export default emails;
