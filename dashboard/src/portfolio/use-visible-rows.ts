import { type RefObject, useLayoutEffect, useState } from 'react';

/** Also set in portfolio.css. */
export const ROW_PX = 44;
/** Rows come and go this many at a time, so most frames of a scroll render nothing. */
const STEP = 4;
/** Beyond the window, so that Tab always has a next row to reach. */
const MARGIN = 8;

/** The rows of `body` that lie in or near the window, the end excluded. */
export function useVisibleRows(body: RefObject<HTMLElement | null>, total: number): [number, number] {
  const [first, setFirst] = useState(0);
  const [count, setCount] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const above = -(body.current?.getBoundingClientRect().top ?? 0) / ROW_PX;
      setFirst(Math.max(0, Math.floor((above - MARGIN) / STEP) * STEP));
      setCount(Math.ceil(innerHeight / ROW_PX) + 2 * MARGIN + STEP);
    };
    measure();
    addEventListener('scroll', measure, { passive: true });
    addEventListener('resize', measure);
    return () => {
      removeEventListener('scroll', measure);
      removeEventListener('resize', measure);
    };
  }, [body, total]);
  return [Math.min(first, total), Math.min(first + count, total)];
}
