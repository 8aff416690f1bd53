import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import { FOUND_AT } from '../core/domain-reader.ts';
import type { DomainName } from '../model/domain-name.ts';
import { Domain } from '../schema/domain.ts';
import { EmailValidatePayload, EmailValidation } from '../schema/emails.ts';
import type { Context, FactsView } from './context.ts';
import { payload } from './results.ts';

const VALIDATIONS: FactsView<EmailValidation[] | null> = {
  columns: [FOUND_AT.emails, 'email_validations'],
  of: (row) => (row[FOUND_AT.emails] ? (row.email_validations ?? []) : null),
};

@Resolver(() => Domain)
export class EmailsResolver {
  @FieldResolver(() => [EmailValidation], { nullable: true, description: 'Of the addresses on the site.' })
  emailValidations(@Root() domain: DomainName, @Ctx() context: Context): Promise<EmailValidation[] | null> {
    return context.facts(domain, VALIDATIONS);
  }

  @Mutation(() => EmailValidatePayload, {
    description:
      'Validates up to 100 addresses, and stores nothing. Each gets a verdict, or a user error with its index. Those still open after 45 seconds are UNKNOWN.',
  })
  emailValidate(
    @Arg('emails', () => [String]) emails: string[],
    @Ctx() { core, viewer }: Context,
  ): Promise<EmailValidatePayload> {
    return payload<{ emailValidations: EmailValidation[] }>({ emailValidations: [] }, async () => {
      const { validations, refusals } = await core.emails.validate(viewer, emails);
      return { emailValidations: validations, refusals };
    });
  }
}
