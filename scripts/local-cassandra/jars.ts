import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SetupError } from '../../src/model/errors.ts';

const VERSION = '5.0.9';
const LIB = resolve('.cache', `cassandra-${VERSION}`);

const POM = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>cassandra</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.apache.cassandra</groupId><artifactId>cassandra-all</artifactId><version>${VERSION}</version>
  </dependency></dependencies>
</project>`;

const ON_WINDOWS = { shell: process.platform === 'win32' };

/** Cassandra 5.0 dies at start on newer Javas, so the default one may not do. */
function findJava17(): string | null {
  const homes = ['/usr/lib/jvm', '/Library/Java/JavaVirtualMachines']
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).flatMap((name) => [join(folder, name), join(folder, name, 'Contents/Home')]),
    );
  const candidates = [process.env.JAVA_HOME ?? [], homes].flat().map((home) => join(home, 'bin', 'java'));
  const is17 = (java: string): boolean =>
    /version "17\b/.test(spawnSync(java, ['-version']).stderr?.toString() ?? '');
  return ['java', ...candidates].find(is17) ?? null;
}

/** What this machine lacks for running a local node, or null. */
export function missingForCassandra(): string | null {
  if (findJava17() === null) return 'Java 17 was not found (on Debian: apt install openjdk-17-jre-headless)';
  if (existsSync(LIB) || spawnSync('mvn', ['--version'], ON_WINDOWS).status === 0) return null;
  return 'Maven, which fetches Cassandra, was not found (on Debian: apt install maven)';
}

/** Fetches Cassandra's jars, once. */
export function prepareCassandra(): { java: string; lib: string } {
  const missing = missingForCassandra();
  if (missing !== null) throw new SetupError(`${missing}.`);
  if (!existsSync(LIB)) {
    console.error(`Fetching Apache Cassandra ${VERSION} (about 70 MB)...`);
    mkdirSync('.cache', { recursive: true });
    const draft = mkdtempSync(`${LIB}-draft-`);
    try {
      writeFileSync(join(draft, 'pom.xml'), POM);
      const goal = [
        '-B',
        '-q',
        'dependency:copy-dependencies',
        '-DincludeScope=runtime',
        '-DoutputDirectory=lib',
      ];
      const { status } = spawnSync('mvn', goal, { cwd: draft, stdio: ['ignore', 2, 2], ...ON_WINDOWS });
      if (status !== 0) throw new SetupError('Maven could not fetch Cassandra.');
      if (!existsSync(LIB)) renameSync(join(draft, 'lib'), LIB);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  return { java: findJava17() ?? 'java', lib: LIB };
}
