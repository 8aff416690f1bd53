import { ID, InputType } from 'type-graphql';
import { DateTime } from './date-time.ts';
import { Optional, Plain, Required } from './decorators.ts';
import { Scan, ScanStep } from './scan.ts';

@Plain()
@InputType('ProfileSettingInput')
export class ProfileSetting {
  @Required(() => String) name!: string;
  @Required(() => String) value!: string;
}

@Plain()
@InputType()
abstract class ProfileTexts {
  @Optional(() => String) firstName?: string | null;
  @Optional(() => String) lastName?: string | null;
  @Optional(() => String) email?: string | null;
  @Optional(() => String) phone?: string | null;
  @Optional(() => String) paymentPreference?: string | null;
  @Optional(() => String, 'An IANA name, such as Europe/Berlin.') timezone?: string | null;
  @Optional(() => String, 'An https URL. The server never fetches it.') avatarUrl?: string | null;
}

@InputType()
export class ProfileInput extends ProfileTexts {
  @Optional(() => [ProfileSetting], 'Replaces them all.') settings?: ProfileSetting[] | null;
}

@Plain()
export class Profile extends ProfileTexts {
  @Required(() => ID, "The user's id.") id!: string;
  @Required(() => [ProfileSetting], "For a client's own use. In order of name.") settings!: ProfileSetting[];
}

@Plain("A scanner's latest finished run among the scans that a user asked for.")
export class ProfileTest extends ScanStep {
  @Required(() => ID) id!: string;
  @Required(() => Scan, 'Its `domain` or `page` has what was found.') scan!: Scan;
}

@Plain()
@InputType('BillingInput')
export class BillingAddress {
  @Optional(() => String) name?: string | null;
  @Optional(() => String) address?: string | null;
  @Optional(() => String) city?: string | null;
  @Optional(() => String) state?: string | null;
  @Optional(() => String) postalCode?: string | null;
  @Optional(() => String, 'A code or a name; stored as the two-letter code.') country?: string | null;
  @Optional(() => String, 'Stored in capitals, without separators.') vatId?: string | null;
}

@Plain()
export class Billing extends BillingAddress {
  @Optional(() => String) plan!: string | null;
  @Optional(() => String) paymentProvider!: string | null;
  @Optional(() => DateTime) lastPaymentDate!: Date | null;
}
