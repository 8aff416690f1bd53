import type { EmailReasonCode } from '../../model/email-validation.ts';

const FULL = /over ?quota|quota exceeded|(?:mail|in)box (?:is )?full|out of storage/;
const DISABLED = /(?:account|mailbox|user|recipient)\b.{0,60}\b(?:disabled|deactivated|suspended|inactive)/;
const ABOUT_US =
  /spam|block|black ?list|deny ?list|banned|\b(?:rbl|dnsbl|spf|ptr|rdns|helo|ehlo|starttls)\b|reverse|reputation|policy|relay(?:ing)? (?:access|denied|not)|(?:not|unable to) relay|sender|(?:from|return|ip)[ -](?:address|path)|mail from|client host|your (?:ip|domain|host|server|address)|authenticat|access denied/;
const PASSING = /temporar|try (?:again )?later|at a rate|too (?:quickly|many)|rate limit/;
// Microsoft 365's wording for an address that is not in the tenant's directory.
const NOT_IN_DIRECTORY = /^5\.4\.1 .{0,5}recipient address rejected: access denied/;
const NO_MAILBOX =
  /(?:unknown|invalid|no such|not a valid) (?:local )?(?:user|recipient|mailbox|address|account)|(?:user|recipient|mailbox|address|account)\b.{0,40}\b(?:unknown|not found|unavailable|invalid)|(?:does not|doesn't) exist|no mailbox|unroute?able address/;

/** What a reply to RCPT says. The codes go before the wording, and only a clear refusal condemns an address. */
export function readRecipientReply({ code, text }: { code: number; text: string }): EmailReasonCode {
  const status = /^#?[245]\.(\d{1,3}\.\d{1,3})\b/.exec(text)?.[1] ?? '';
  // Replies echo the address, which may hold any of these words.
  const words = text.toLowerCase().replace(/\S*@\S*|https?:\S*/g, '');
  if (code === 250 || code === 251) return 'accepted';
  if (code === 252) return 'unverifiable';
  if (code < 400 || code === 421) return 'smtp-error';
  if (status === '2.2' || (!status.startsWith('7.') && FULL.test(words))) return 'mailbox-full';
  if (code < 500) return 'greylisted';
  if (code === 556 || status === '1.10' || NOT_IN_DIRECTORY.test(words)) return 'no-such-mailbox';
  if (status === '1.1' && !ABOUT_US.test(words)) return 'no-such-mailbox';
  if (/^7\.|^1\.[78]$/.test(status) || ABOUT_US.test(words)) return 'smtp-refused';
  if (PASSING.test(words)) return 'unverifiable';
  if (status === '2.1' || DISABLED.test(words)) return 'mailbox-disabled';
  if ([550, 551, 553].includes(code) && (status === '1.6' || NO_MAILBOX.test(words)))
    return 'no-such-mailbox';
  return code < 550 ? 'smtp-error' : 'unverifiable';
}
