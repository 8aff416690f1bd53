// Node saves its compile cache only at a clean exit, which worker threads and killed servers never reach.
import { flushCompileCache } from 'node:module';
import { setInterval } from 'node:timers';

setInterval(flushCompileCache, 1000).unref();
