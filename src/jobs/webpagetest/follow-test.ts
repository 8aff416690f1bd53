import type { TestState } from '../../analysis/webpagetest.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { NotDone, ScanFailure } from '../../model/outcome.ts';
import { auditUrl } from '../fetching/audit-url.ts';
import type { Visit } from '../scanner.ts';
import type { WebPageTestClient } from './client.ts';

/** The scanner's note between visits. */
interface Ticket {
  url: string;
  submittedAt: number;
  /** Null while the submission is under way. */
  id: string | null;
}

export type FinishedTest = Extract<TestState, { kind: 'done' }> & { id: string; url: string };

async function submit(visit: Visit, client: WebPageTestClient): Promise<never> {
  const ticket: Ticket = { url: await auditUrl(visit), submittedAt: visit.clock.now(), id: null };
  // Noted first, so that not even a crash in mid-call can spend the quota twice.
  await visit.keepNote(JSON.stringify(ticket));
  ticket.id = await client.submit(ticket.url);
  await visit.keepNote(JSON.stringify(ticket));
  throw new NotDone(visit.settings.webPageTest.pollSeconds * 1000);
}

/** Takes the target's test one step on. Throws NotDone until it has a result, or a ScanFailure. */
export async function followTest(visit: Visit, client: WebPageTestClient): Promise<FinishedTest> {
  if (visit.note === null) return submit(visit, client);
  const { url, submittedAt, id } = JSON.parse(visit.note) as Ticket;
  if (id === null) {
    const message =
      'The process ended while the test was being submitted, so its id is not known. Ask again.';
    throw new ScanFailure('interrupted', message);
  }

  const { pollSeconds, giveUpMinutes } = visit.settings.webPageTest;
  const later = (lastHeard: string, atLeastMs = 0): Error => {
    const leftMs = submittedAt + giveUpMinutes * MINUTE_MS - visit.clock.now();
    if (leftMs > 0) return new NotDone(Math.min(leftMs, Math.max(atLeastMs, pollSeconds * 1000)));
    return new ScanFailure(
      'timeout',
      `Test ${id} had no result after ${giveUpMinutes} minutes. ${lastHeard}`,
    );
  };
  const state = await client.poll(id).catch((error: unknown) => {
    // The test is paid for, so it is worth outlasting a fault that may pass.
    if (!(error instanceof ScanFailure) || ['service-refused', 'too-large'].includes(error.code)) throw error;
    throw later(error.message, error.retryAfterMs ?? 0);
  });
  if (state.kind === 'pending') throw later(`WebPageTest says: ${state.status}`);
  if (state.kind === 'unreadable') throw later('WebPageTest answers with something other than its status.');
  if (state.kind === 'failed') throw new ScanFailure(state.code, `Test ${id}: ${state.message}`);
  return { ...state, id, url };
}
