import { text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const screenshotColumns = ownedBy('screenshot', {
  screenshot_found_at: timestamp,
  desktop_screenshot_path: text,
  mobile_screenshot_path: text,
});
