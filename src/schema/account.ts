import { Field, ID, InputType } from 'type-graphql';
import { type Role, ROLES } from '../model/account.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';
import { Payload } from './user-error.ts';

const RoleEnum = enumOf('Role', ROLES);

@Plain()
export class User {
  @Required(() => ID) id!: string;
  @Required(() => RoleEnum) role!: Role;
}

@Plain()
@InputType('ProfileInput')
export class Profile {
  @Optional(() => String) firstName?: string | null;
  @Optional(() => String) lastName?: string | null;
  @Optional(() => String) email?: string | null;
  @Optional(() => String) phone?: string | null;
  @Optional(() => String) paymentPreference?: string | null;
}

@Plain()
@InputType('BillingInput')
export class BillingAddress {
  @Optional(() => String) name?: string | null;
  @Optional(() => String) address?: string | null;
  @Optional(() => String) city?: string | null;
  @Optional(() => String) state?: string | null;
  @Optional(() => String) postalCode?: string | null;
  @Optional(() => String) country?: string | null;
}

@Plain()
export class Billing extends BillingAddress {
  @Optional(() => String) plan!: string | null;
}

@Plain()
export class ApiKey {
  @Required(() => ID) id!: string;
  @Required(() => String) name!: string;
  @Required(() => Boolean, 'Always true for a key that is confined to a group.') readOnly!: boolean;
  @Optional(() => String) group!: string | null;
  @Optional(() => DateTime) createdAt!: Date | null;
}

@InputType()
export class UserCreateInput {
  @Required(() => String) email!: string;
  @Field(() => RoleEnum, { nullable: true, defaultValue: 'MEMBER' }) role?: Role | null;
}

@InputType()
export class ApiKeyCreateInput {
  @Required(() => String) name!: string;
  @Optional(() => ID, 'Admins only; default the viewer.') userId?: string | null;
  @Field(() => Boolean, { nullable: true, defaultValue: false }) readOnly?: boolean | null;
  @Optional(() => String, 'Confines the key to the tracked domains of this group.') group?: string | null;
}

@Plain()
export class UserPayload extends Payload {
  @Optional(() => User) user!: User | null;
}

@Plain()
export class ApiKeyRevokePayload extends Payload {
  @Optional(() => ApiKey) apiKey!: ApiKey | null;
}

@Plain()
export class ApiKeyCreatePayload extends ApiKeyRevokePayload {
  @Optional(() => String, 'Shown once.') token!: string | null;
}
