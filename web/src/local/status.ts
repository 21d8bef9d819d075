/** How things stand on this device, for the notices to show. */

import { useEffect, useState } from 'preact/hooks';
import type { Progress } from './messages';

export interface Status {
  /** Of a download that something waits for. */
  readonly progress?: Progress | null;
  /** The browser cannot run Python, or keeps nothing, or the host has only a newer version. */
  readonly trouble?: 'unsupported' | 'unstored' | 'outdated';
  /** Whether the browser has promised to keep what is stored, once it has been asked. */
  readonly persistent?: boolean;
  /** Whether everything is in the browser's cache, once that is known. */
  readonly offline?: boolean;
  /** Each is there when it can be done. An update says whether it was, or other tabs are open. */
  readonly install?: () => void;
  readonly update?: () => Promise<boolean>;
}

let status: Status = {};
const listeners = new Set<(status: Status) => void>();

export function setStatus(change: Status): void {
  status = { ...status, ...change };
  for (const listener of listeners) listener(status);
}

export function useStatus(): Status {
  const [shown, show] = useState(status);
  useEffect(() => {
    show(status);
    listeners.add(show);
    return () => listeners.delete(show);
  }, []);
  return shown;
}
