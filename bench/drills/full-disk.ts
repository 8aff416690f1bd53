import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../src/model/errors.ts';
import { Audit } from './audit.ts';
import type { Server } from './server.ts';
import type { Drill, Stage } from './stage.ts';

const DISK_MB = 48;

interface Disk {
  fill(server: Server): void;
  free(server: Server): void;
}

/** A small tmpfs for the data and the log. Null without the right to mount one. */
function smallDisk(stage: Stage): Disk | null {
  const folder = join(stage.folder, 'disk');
  mkdirSync(folder);
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_MB}m`, 'tmpfs', folder]).status !== 0)
    return null;
  stage.atEnd(() => execFileSync('umount', [folder]));
  stage.atEnd(() => {
    for (const log of readdirSync(folder).filter((name) => name.endsWith('.log')))
      copyFileSync(join(folder, log), join(stage.folder, log));
  });
  stage.settings.BLUEFROG_DATA_DIR = join(folder, 'data');
  stage.logFolder = folder;
  const ballast = join(folder, 'ballast');
  return {
    fill() {
      try {
        writeFileSync(ballast, Buffer.alloc(DISK_MB * 2 ** 20));
      } catch (error) {
        if (codeOf(error) !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(ballast),
  };
}

const limitFiles = ({ child }: Server, bytes: string): void =>
  void execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${bytes}:`]);

const FILE_SIZE_LIMIT: Disk = {
  fill: (server) => limitFiles(server, '0'),
  free: (server) => limitFiles(server, 'unlimited'),
};

export const fullDisk: Drill = {
  name: 'full-disk',
  description: 'The disk that holds the SQLite file and the log fills up, and is then cleared',
  missing: () => (spawnSync('prlimit', ['--version']).status === 0 ? null : "it needs Linux's prlimit"),
  async run(stage) {
    const disk = (stage.options.isShort ? null : smallDisk(stage)) ?? FILE_SIZE_LIMIT;
    stage.options.say(
      disk === FILE_SIZE_LIMIT ? 'A file-size limit stands in.' : `On a tmpfs of ${DISK_MB} MB.`,
    );
    const server = await stage.start();
    const audit = new Audit(stage);
    const { load } = audit;
    await audit.begin();

    disk.fill(server);
    // SQLite goes on for as long as its files have room inside them.
    await stage.until('a write is refused', () => load.refusedCalls > 0);
    const leasesOver = sleep(stage.leaseMs * (stage.options.isShort ? 1 : 8));
    await stage.expectReadiness(503, 'while the disk is full');
    await stage.eventually('queries are still answered', async () => {
      const { domain } = await server.ask<{ domain: { availability: object | null } | null }>(
        `{ domain(name: "${load.regulars[0]}") { availability { status } } }`,
      );
      return domain?.availability ? [] : ['a stored result is missing'];
    });
    await leasesOver;

    disk.free(server);
    const logged = statSync(server.logFile).size;
    await audit.verify();
    stage.check('the log goes on', statSync(server.logFile).size > logged ? [] : ['it has not grown']);
    if (stage.options.isShort) return;

    stage.options.say('A new process reads what is on the disk.');
    await stage.kill(server);
    await stage.start();
    await audit.settle();
  },
};
