import { Int } from 'type-graphql';
import { EMAIL_VERDICTS, type EmailVerdict } from '../model/email-validation.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const EmailVerdictEnum = enumOf('EmailVerdict', EMAIL_VERDICTS, 'DELIVERABLE needs BLUEFROG_SMTP_PROBE.');

@Plain()
export class EmailValidation {
  @Required(() => String) email!: string;
  @Required(() => EmailVerdictEnum) verdict!: EmailVerdict;
  @Required(() => String, 'Stable and documented, such as catch-all.') reasonCode!: string;
  @Required(() => String) reason!: string;
  @Required(() => Boolean) isFormatValid!: boolean;
  @Optional(() => Boolean) isDisposable!: boolean | null;
  @Optional(() => Boolean, 'For a function, such as sales@, and not a person.') isRole!: boolean | null;
  @Optional(() => Boolean, 'False for a null MX, and for a domain that is its own mail host.') hasMxRecord!:
    boolean | null;
  @Optional(() => String, 'The host that answered, or else the most preferred.') mxHost!: string | null;
  @Optional(() => String) mxIpAddress!: string | null;
  @Optional(() => String) mxCountryCode!: string | null;
  @Optional(() => Boolean) isCatchAll!: boolean | null;
  @Optional(() => Int, "Of the server's reply to this recipient.") smtpCode!: number | null;
  @Required(() => DateTime, 'A verdict that outlasts a fault keeps its time.') checkedAt!: Date;
}

@Plain()
export class EmailValidatePayload extends Payload {
  @Required(() => [EmailValidation], 'In the order given.') emailValidations!: EmailValidation[];
}
