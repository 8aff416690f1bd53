import type { Page } from 'puppeteer-core';

/** Like `page.evaluate`, which however counts as a user's gesture, and so lets the page open pop-ups and play sound. */
export async function evaluateUnnoticed<Args extends unknown[], Result>(
  page: Page,
  task: (...args: Args) => Result,
  ...args: Args
): Promise<Result> {
  const session = await page.createCDPSession();
  const expression = `(${task.toString()})(...${JSON.stringify(args)})`;
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
    expression,
    returnByValue: true,
  });
  await session.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value as Result;
}
