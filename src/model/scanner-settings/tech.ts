import { anyText } from '../setting-types.ts';
import { optional } from '../setting.ts';

export const TECH_SETTINGS = {
  rulesDir: optional(
    'TECH_RULES_DIR',
    anyText,
    'A folder with `categories.json` and `technologies/*.json` in the Wappalyzer format, used in place of the bundled set.',
  ),
};
