import { followMarks } from '../alerts/mark-reader.ts';
import type { Job } from '../background/job.ts';

const raiseAlerts: Job = {
  name: 'raise-alerts',
  kind: 'JOB',
  description: "Judges new results by users' alert rules, and opens and closes incidents.",
  everyMs: 0,
  run: (run) =>
    followMarks(run, {
      queue: 'targets',
      atOnce: 20,
      attend: (subject) => run.core.alerts.evaluator.attend(subject),
    }),
};

export default raiseAlerts;
