import { type ReactNode, useEffect } from 'react';
import { isConnectionLost, request } from '../api/client.ts';
import { useStore } from '../api/store.ts';
import { PingDocument } from '../generated/operations.ts';

const RETRY_MS = 5000;

/** Any answer ends the notice and refreshes the screen. */
function retry(): void {
  request(PingDocument, {}).catch(() => {});
}

export function ConnectionNotice(): ReactNode {
  const isLost = useStore(isConnectionLost);
  useEffect(() => {
    if (!isLost) return;
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [isLost]);
  if (!isLost) return null;
  return (
    <div role="alert" className="notice warn floating row">
      <span>The connection to the server is lost, so this may be out of date. We keep trying.</span>
      <button onClick={retry}>Try now</button>
    </div>
  );
}
