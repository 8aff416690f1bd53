import { existsSync } from 'node:fs';

const PERL = '/usr/bin/perl';
const PRCTL: Partial<Record<NodeJS.Architecture, number>> = { x64: 157, arm64: 167 };

// Chromium's zygotes and crash handlers outlive their parents, so in a container with no init each launch
// would leave zombies for good. Only a "subreaper" can adopt them, and Node cannot become one; the Perl that
// every Debian and Ubuntu system has can. It runs the command, kills it on SIGTERM, and once the command has
// ended kills and collects all that it left behind.
const SCRIPT = String.raw`
  $0 = 'bluefrog-reaper';
  my $PR_SET_CHILD_SUBREAPER = 36;
  syscall(0 + shift, $PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  my $command;
  $SIG{TERM} = sub { $command ? kill('KILL', $command) : exit 1 };
  $command = fork // die "fork: $!";
  $command or exec { $ARGV[0] } @ARGV or die "exec: $!";
  1 until wait == $command;
  $SIG{TERM} = 'IGNORE';
  do {
    opendir(my $processes, '/proc');
    for my $pid (grep /^\d+$/, readdir $processes) {
      open(my $stat, '<', "/proc/$pid/stat") or next;
      kill('KILL', $pid) if <$stat> =~ /.*\) \S (\d+)/ && $1 == $$;
    }
  } while (wait > 0);
`;

/** What to put before a command so that nothing it starts outlives it. Empty where that cannot be done. */
export function reaperPrefix(): string[] {
  const prctl = process.platform === 'linux' ? PRCTL[process.arch] : undefined;
  return prctl && existsSync(PERL) ? [PERL, '-e', SCRIPT, String(prctl)] : [];
}
