import { optional, setting } from '../setting.ts';
import { flag, integer, matching } from '../setting-types.ts';

const hostName = matching(/^[a-z\d][a-z\d.-]{0,252}$/i, 'a host name, such as scanner.example.com');
const sender = matching(/^[\w.+=-]{1,64}@[a-z\d][a-z\d.-]{0,188}$/i, 'a plain email address');

// prettier-ignore
export const EMAILS_SETTINGS = {
  smtpProbe: setting('SMTP_PROBE', flag, 'false', 'Lets email validation ask mail servers about mailboxes, on port 25. No mail is sent.'),
  heloName: optional('SMTP_HELO_NAME', hostName, "The name that probes greet with: best this machine's reverse DNS name. Without it, the connection's own address."),
  sender: optional('SMTP_SENDER', sender, 'The sender that probes name. Without it, the empty sender `<>`.'),
  timeoutSeconds: setting('SMTP_TIMEOUT_SECONDS', integer(1, 100), '30', 'The deadline of each step of a probe.'),
  recipientsPerSecond: setting('SMTP_RECIPIENTS_PER_SECOND', integer(1, 1e6), '5', "The pace of questions to the mail servers of one registrable domain. Two seconds' worth may go at once."),
};
