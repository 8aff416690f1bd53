import { boolean, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const screenshotColumns = ownedBy('screenshot', {
  screenshot_found_at: timestamp,
  screenshot_url: text,
  desktop_screenshot_path: text,
  desktop_screenshot_complete: boolean,
  mobile_screenshot_path: text,
  mobile_screenshot_complete: boolean,
});
