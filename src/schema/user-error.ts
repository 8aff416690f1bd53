import { USER_ERROR_CODES, type UserErrorCode } from '../model/errors.ts';
import { enumOf, Optional, Plain, Required } from './decorators.ts';

const UserErrorCodeEnum = enumOf('UserErrorCode', USER_ERROR_CODES);

@Plain()
export class UserError {
  @Required(() => UserErrorCodeEnum) code!: UserErrorCode;
  @Required(() => String) message!: string;
  @Optional(() => [String], 'The path to the cause, such as ["input", "names", "3"].') field!:
    string[] | null;
}

@Plain()
export abstract class Payload {
  @Required(() => [UserError], 'Empty on success.') userErrors!: UserError[];
}
