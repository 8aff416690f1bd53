import type { Viewer } from '../model/account.ts';
import type { EmailValidation } from '../model/email-validation.ts';
import { Refusal } from '../model/errors.ts';
import { requireWriter } from './access.ts';
import { cleanText } from './input.ts';

/** Gives one result for each email, in order, and stops asking after `seconds`. */
export type EmailChecker = (emails: string[], seconds: number) => Promise<{ validation: EmailValidation }[]>;

const MAX_EMAILS = 100;
const MAX_LISTS_AT_ONCE = 4;
const SECONDS = 45;

/** Validates pasted addresses. Nothing is stored. */
export class Emails {
  readonly #check: EmailChecker;
  readonly #running = new Map<string, number>();

  constructor(parts: { checkEmails: EmailChecker }) {
    this.#check = parts.checkEmails;
  }

  /** Each entry gets a verdict, or a refusal if it is blank or no short text. */
  async validate(
    viewer: Viewer,
    pasted: string[],
  ): Promise<{ validations: EmailValidation[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    if (pasted.length > MAX_EMAILS) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `Give up to ${MAX_EMAILS} addresses at a time, not ${pasted.length}.`,
        ['emails'],
      );
    }
    const refusals: Refusal[] = [];
    const emails = pasted.flatMap((text, index) => {
      const field = ['emails', String(index)];
      try {
        const email = cleanText(text, ['The address']);
        if (email !== null) return [email];
        refusals.push(new Refusal('INVALID', 'The address is blank.', field));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(new Refusal(error.code, error.message, field));
      }
      return [];
    });
    const checks = await this.#counted(viewer.id, () => this.#check(emails, SECONDS));
    return { validations: checks.map(({ validation }) => validation), refusals };
  }

  async #counted<T>(userId: string, task: () => Promise<T>): Promise<T> {
    const running = this.#running.get(userId) ?? 0;
    if (running >= MAX_LISTS_AT_ONCE) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `${running} of your lists are being validated. Wait for one to finish.`,
      );
    }
    this.#running.set(userId, running + 1);
    try {
      return await task();
    } finally {
      const left = (this.#running.get(userId) ?? 1) - 1;
      if (left > 0) this.#running.set(userId, left);
      else this.#running.delete(userId);
    }
  }
}
