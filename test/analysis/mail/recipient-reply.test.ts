import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecipientReply } from '../../../src/analysis/mail/recipient-reply.ts';
import { EMAIL_REASONS } from '../../../src/model/email-validation.ts';

test.each([
  ['251 Will forward', 'accepted'],
  ['252 Cannot verify', 'unverifiable'],
  ['450 4.2.0 Recipient address rejected: Greylisted', 'greylisted'],
  ['452 4.5.3 Too many recipients', 'greylisted'],
  ['452 4.2.2 Try later', 'mailbox-full'],
  ['552 User is over quota', 'mailbox-full'],
  ['550 5.2.1 Gone', 'mailbox-disabled'],
  ['550 5.1.1 <spam@blocked.test>: User unknown in relay recipient table', 'no-such-mailbox'],
  ['550 No such user here', 'no-such-mailbox'],
  ['556 5.1.10 Null MX', 'no-such-mailbox'],
  ['550 5.7.1 Recipient address rejected: User unknown', 'smtp-refused'],
  ['550 Mailbox unavailable: listed at Spamhaus', 'smtp-refused'],
  ['550 5.1.1 Sender address rejected: User unknown', 'smtp-refused'],
  ['550 Relaying denied', 'smtp-refused'],
  ['550 5.4.1 Recipient address rejected: Access denied. AS(201806281)', 'no-such-mailbox'],
  ['550 5.4.1 [anna@frog.test]: Recipient address rejected: Access denied', 'no-such-mailbox'],
  ['554 5.7.1 Recipient address rejected: Access denied', 'smtp-refused'],
  ['550 Your domain does not exist', 'smtp-refused'],
  ['553 Domain of return address does not exist', 'smtp-refused'],
  ['550 From address is invalid', 'smtp-refused'],
  ['550 IP address unknown', 'smtp-refused'],
  ['550 Mailbox temporarily unavailable', 'unverifiable'],
  ['550 5.2.1 The user is receiving mail at a rate that prevents delivery', 'unverifiable'],
  ['550 No', 'unverifiable'],
  ['503 Bad sequence', 'smtp-error'],
])('%s is %s', (reply, expected) => {
  expect(readRecipientReply({ code: Number(reply.slice(0, 3)), text: reply.slice(4) })).toBe(expected);
});

test('no wording makes a temporary reply final', () => {
  const words = fc.array(fc.constantFrom('5.1.1', '5.2.1', 'user unknown', 'account disabled', 'full'));
  const property = fc.property(fc.integer({ min: 400, max: 499 }), words, (code, text) => {
    expect(EMAIL_REASONS[readRecipientReply({ code, text: text.join(' ') })][0]).toBe('UNKNOWN');
  });
  fc.assert(property, { seed: 1 });
});
