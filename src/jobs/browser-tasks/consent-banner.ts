import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { BANNER_RULES, type Choice } from '../../analysis/tags/banner-rules.ts';
import { type BannerSighting, type BannerStep, workBanner } from './banner-in-page.ts';

/** Other frames are passed over: a video player's own consent notice is not the site's. */
const BANNER_FRAME = /consent|cmp|privacy|cookie(?<!nocookie)|sp_message/i;
const SECOND_LAYER_TRIES = 6;
const SECOND_LAYER_MS = 400;

async function onBanner(page: Page, step: BannerStep): Promise<BannerSighting | null> {
  const own = await page.evaluate(workBanner, BANNER_RULES, step);
  if (own) return own;
  for (const frame of page.mainFrame().childFrames()) {
    if (!BANNER_FRAME.test(frame.url().split('?', 1)[0] ?? '')) continue;
    const framed = await frame.evaluate(workBanner, BANNER_RULES, step).catch(() => null);
    if (framed) return framed;
  }
  return null;
}

/** The product whose banner shows, `other` for one that we know only by its words, or null. */
export async function findBanner(page: Page): Promise<string | null> {
  return (await onBanner(page, null))?.product ?? null;
}

/** False when the banner offers no way to make this choice. */
export async function answerBanner(page: Page, choice: Choice): Promise<boolean> {
  const take = async (step: BannerStep): Promise<boolean> => (await onBanner(page, step))?.hasActed ?? false;
  if (await take({ press: choice })) return true;
  if (await take({ press: 'more' })) {
    for (let tries = 0; tries < SECOND_LAYER_TRIES; tries++) {
      await sleep(SECOND_LAYER_MS);
      if (await take({ press: choice }).catch(() => false)) return true;
    }
  }
  return take({ call: choice });
}
