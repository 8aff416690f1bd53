import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';
import { Download, toDownload } from './download.ts';

@Plain("A page's first screen, as a new visitor sees it.")
export class Screenshot {
  @Column('screenshot_url') @Required(() => String, "The page's URL.") url!: string;
  @Column('DEVICE_screenshot_path', toDownload) @Optional(() => Download, 'A JPEG.') image!: Download | null;
  @Column('DEVICE_screenshot_complete')
  @Required(() => Boolean, 'False when the page had not loaded in full.')
  isComplete!: boolean;
  @Column('screenshot_found_at') @Required(() => DateTime) foundAt!: Date;
}

export const ScreenshotConnection = connectionOf('Screenshot', Screenshot);
