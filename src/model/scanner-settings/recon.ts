import { setting } from '../setting.ts';
import { flag, integer, type Parser, webUrl } from '../setting-types.ts';

const webUrlOrOff: Parser<URL | null> = (text) => {
  if (text.toLowerCase() === 'off') return null;
  try {
    return webUrl(text);
  } catch {
    throw new Error('an http or https URL without credentials, or off');
  }
};

// prettier-ignore
export const RECON_SETTINGS = {
  crtShUrl: setting('CRTSH_URL', webUrlOrOff, 'https://crt.sh/', 'The certificate search that `recon` asks for subdomains, or `off`.'),
  crtShPerMinute: setting('CRTSH_REQUESTS_PER_MINUTE', integer(1, 1e6), '5', "The pace of this process's searches there."),
  isActive: setting('RECON_ACTIVE', flag, 'false', 'Lets `recon` try ports and paths, on domains whose ownership a user has proved.'),
};
