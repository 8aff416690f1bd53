import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, readdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

export interface Installed {
  command: string;
  packageFolder: string;
}

/** A user's shell: none of the checkout's programs, npm options or Blue Frog settings. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  const ours = /^(BLUEFROG_|NODE_ENV$|NODE$|INIT_CWD$|npm_(?!config_(registry|cache|userconfig)$))/;
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name))),
    PATH: path.join(delimiter),
  };
}

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const options = { cwd, env: plainEnvironment(), maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

const QUIETLY = ['--loglevel=error', '--no-audit', '--no-fund'];

async function fromTarball(folder: string): Promise<Installed> {
  await run('.', 'npm', 'pack', '--pack-destination', folder);
  const [tarball] = await readdir(folder);
  const prefix = join(folder, 'global');
  await run(
    folder,
    'npm',
    'install',
    '-g',
    '--ignore-scripts',
    `./${tarball}`,
    '--prefix',
    prefix,
    ...QUIETLY,
  );
  return { command: join(prefix, 'bin/bluefrog'), packageFolder: join(prefix, 'lib/node_modules/bluefrog') };
}

async function fromGit(folder: string): Promise<Installed> {
  // A repository of the files as they are now, so that both routes check the same, committed or not.
  const repository = join(folder, 'repository');
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) await cp(file, join(repository, file));
  const author = ['-c', 'user.name=Check', '-c', 'user.email=check@bluefrog.test'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...author, 'commit', '--no-gpg-sign', '--no-verify', '-m', 'Check');

  const project = join(folder, 'project');
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{ "private": true }\n');
  await run(project, 'npm', 'install', `git+${pathToFileURL(repository).href}`, ...QUIETLY);
  const modules = join(project, 'node_modules');
  return { command: join(modules, '.bin/bluefrog'), packageFolder: join(modules, 'bluefrog') };
}

/** The commands of docs/install.md. */
export const INSTALLS: Record<string, (folder: string) => Promise<Installed>> = {
  tarball: fromTarball,
  git: fromGit,
};

export function checkFiles({ packageFolder }: Installed): void {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8')) as { files: string[] };
  const missing = files.filter((path) => existsSync(path) && !existsSync(join(packageFolder, path)));
  if (missing.length > 0) throw new Error(`The installed package lacks ${missing.join(', ')}.`);
}
