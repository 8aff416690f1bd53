import type { Meters, Reading } from '../../datasources/meters.ts';
import type { Lane } from '../../model/scan.ts';
import type { LaneWorker } from './lane-worker.ts';

export function meterLanes(meters: Meters, lanes: [Lane, LaneWorker][]): void {
  const addQueueGauge = (name: string, help: string, figure: 'count' | 'lagSeconds'): void =>
    meters.addGauge(name, help, ['lane', 'priority'], () =>
      lanes.flatMap(([lane, worker]) =>
        worker.waiting().map((queue): Reading => [{ lane, priority: queue.priority }, queue[figure]]),
      ),
    );
  addQueueGauge('bluefrog_queue_lag_seconds', 'How long the oldest due work has waited.', 'lagSeconds');
  addQueueGauge('bluefrog_queue_waiting', 'Due work that this process has in hand.', 'count');
  meters.addGauge('bluefrog_visits_active', 'Visits that are running.', ['lane'], () =>
    lanes.map(([lane, worker]) => [{ lane }, worker.activeCount]),
  );
}
