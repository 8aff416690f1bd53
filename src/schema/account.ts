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
export class ApiKey {
  @Required(() => ID) id!: string;
  @Required(() => String) name!: string;
  @Required(() => Boolean, 'Always true for a key that is confined to a group.') readOnly!: boolean;
  @Optional(() => String) group!: string | null;
  @Optional(() => DateTime) createdAt!: Date | null;
  @Optional(() => DateTime, 'Null for never.') expiresAt!: Date | null;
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
  @Optional(() => DateTime, 'By default, and at the latest, when the key that makes it expires.')
  expiresAt?: Date | null;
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

@Plain()
export class SignInsRevokePayload extends Payload {
  @Optional(() => DateTime) revokedAt!: Date | null;
}

@Plain()
export class AccountExportPayload extends Payload {
  @Optional(() => String, 'It needs no token.') url!: string | null;
  @Optional(() => String, "The same link, without the server's address.") path!: string | null;
  @Optional(() => DateTime) expiresAt!: Date | null;
}

@InputType()
export class AccountDeleteInput {
  @Required(() => ID, 'The id of the account to delete.') confirm!: string;
  @Optional(() => ID, 'Admins only; default the viewer.') userId?: string | null;
}

@Plain()
export class AccountDeletePayload extends Payload {
  @Optional(() => ID) deletedUserId!: string | null;
}
