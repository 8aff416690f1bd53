import { lstat, mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR_MS } from '../../../model/clock.ts';

const PREFIX = 'bluefrog-chrome-';
/** Far longer than any browser may run. */
const STALE_MS = HOUR_MS;

/** A killed browser may still be writing for a moment. */
export const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

function preferences(authorities: readonly string[]): object {
  return {
    // What the CACertificates policy sets: more trust anchors, with every other check left on.
    certificates: { ca_certificates: authorities.map((pem) => pem.replace(/-----[^-]+-----|\s/g, '')) },
    webrtc: { ip_handling_policy: 'disable_non_proxied_udp' },
    // These would call Google.
    alternate_error_pages: { enabled: false },
    autofill: { credit_card_enabled: false, profile_enabled: false },
    credentials_enable_service: false,
    safebrowsing: { enabled: false },
    search: { suggest_enabled: false },
    signin: { allowed: false, allowed_on_next_startup: false },
  };
}

/** Makes the folder that is one browser's profile, home and temporary space. */
export async function createProfile(authorities: readonly string[]): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  await mkdir(join(folder, 'Default'));
  await writeFile(join(folder, 'Default', 'Preferences'), JSON.stringify(preferences(authorities)));
  return folder;
}

/** Removes what was left when a server and its browser task ended at once, as in a power cut. */
export async function removeStaleProfiles(): Promise<void> {
  const names = (await readdir(tmpdir()).catch(() => [])).filter((name) => name.startsWith(PREFIX));
  // Another user's folders are not ours to remove, so failures are expected.
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = join(tmpdir(), name);
      if (Date.now() - (await lstat(folder)).mtimeMs > STALE_MS) await rm(folder, REMOVAL);
    }),
  );
}
