import type { ConsentSignals } from '../../model/tags.ts';

/** Each letter of `gcd` stands for a default and an update. The update wins. */
function fromLetter(letter = 'l'): boolean | null {
  if ('nrtv'.includes(letter)) return true;
  return 'mpqu'.includes(letter) ? false : null;
}

function fromDigit(digit: string | undefined): boolean | null {
  return digit === '1' ? true : digit === '0' ? false : null;
}

/** Null when the hit was sent without Consent Mode, which a `gcd` of nothing but `l` also means. */
export function decodeConsentMode(gcs: string | null, gcd: string | null): ConsentSignals | null {
  const [, ads, analytics] = /^G1([01-])([01-])$/.exec(gcs ?? '') ?? [];
  const letters = gcd?.match(/[a-z]/g) ?? [];
  const signals = {
    adStorage: fromDigit(ads) ?? fromLetter(letters[0]),
    analyticsStorage: fromDigit(analytics) ?? fromLetter(letters[1]),
    adUserData: fromLetter(letters[2]),
    adPersonalization: fromLetter(letters[3]),
  };
  return Object.values(signals).some((signal) => signal !== null) ? signals : null;
}
