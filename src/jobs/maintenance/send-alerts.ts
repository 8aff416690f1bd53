import { followMarks } from '../alerts/mark-reader.ts';
import type { Job } from '../background/job.ts';

const sendAlerts: Job = {
  name: 'send-alerts',
  kind: 'JOB',
  description: "Sends alerts to users' channels, and retries those that did not arrive.",
  everyMs: 0,
  run: (run) =>
    followMarks(run, {
      queue: 'channels',
      atOnce: 200,
      attend: (subject) => run.core.alerts.outbox.attend(subject, run.signal),
    }),
};

export default sendAlerts;
