import { type App, createApp } from '../app.ts';
import { type Environment, readSettings } from '../model/settings.ts';
import { createLog } from './environment.ts';

/** `stop` aborts at the first signal to end, and `hurry` at a later one. */
interface Signals {
  stop: AbortSignal;
  hurry: AbortSignal;
}

// npm passes on the Ctrl-C that the terminal has already sent us, which must not count as a second one.
const ECHO_MS = 300;

export function listenForSignals(): Signals {
  const [stop, hurry] = [new AbortController(), new AbortController()];
  let firstAt: number | undefined;
  const onSignal = (): void => {
    firstAt ??= performance.now();
    (performance.now() - firstAt > ECHO_MS ? hurry : stop).abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, onSignal);
  // The launcher was killed outright, which was meant for us.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
  return { stop: stop.signal, hurry: hurry.signal };
}

/** Opens the app for a command, and closes it however the command ends. */
export async function withApp(
  environment: Environment,
  use: (app: App, stop: AbortSignal) => Promise<void>,
): Promise<void> {
  const settings = readSettings(environment);
  const app = await createApp(settings, await createLog(settings));
  const { stop, hurry } = listenForSignals();
  try {
    await use(app, stop);
  } finally {
    await app.close(hurry);
  }
}
