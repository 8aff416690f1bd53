import { type Browser, launch } from 'puppeteer-core';
import type { LaunchPlan } from './messages.ts';

const DISABLED_FEATURES = [
  // Background networking that `--disable-background-networking` leaves on.
  'AutofillServerCommunication',
  'CertificateTransparencyComponentUpdater',
  'NetworkTimeServiceQuerying',
  'PreconnectToSearch',
  // Multicast DNS would not pass through the proxy.
  'WebRtcHideLocalIpsWithMdns',
  // Load the URL that was asked for.
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
];

// For services that have no off switch. Chromium refuses port 1 before it connects to anything.
const NOWHERE = 'https://nowhere.invalid:1/';

function switches({ proxy, userAgent }: LaunchPlan): string[] {
  return [
    `--proxy-server=http://${proxy}`,
    '--proxy-bypass-list=<-loopback>',
    `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${proxy.split(':')[0]}`,
    '--disable-quic',
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-domain-reliability',
    `--component-updater=url-source=${NOWHERE}`,
    `--gaia-url=${NOWHERE}`,
    `--gcm-checkin-url=${NOWHERE}`,
    `--disable-features=${DISABLED_FEATURES.join()}`,
    '--deny-permission-prompts',
    `--user-agent=${userAgent}`,
    // Chromium will not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

/** Only for a task's process: the server must not pay for importing Puppeteer. `signal` kills the browser. */
export function launchChrome(plan: LaunchPlan, profile: string, signal: AbortSignal): Promise<Browser> {
  // Chromium puts a socket in TMPDIR, and will not start if that path passes Linux's 107 bytes.
  const isLinux = process.platform === 'linux';
  if (isLinux) process.chdir(profile);
  return launch({
    env: isLinux ? { ...process.env, TMPDIR: '.' } : process.env,
    executablePath: plan.chromePath,
    userDataDir: profile,
    args: switches(plan),
    ignoreDefaultArgs: ['--disable-popup-blocking'],
    // No debugging port for other users to reach, and Chromium exits when the pipe closes.
    pipe: true,
    defaultViewport: null,
    downloadBehavior: { policy: 'deny' },
    // The server keeps the deadline.
    timeout: 0,
    signal,
  });
}
