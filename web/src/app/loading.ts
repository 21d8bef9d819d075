/** Waiting for the server inside a component, and putting a failure into words. */

import { useEffect, useState } from 'preact/hooks';
import type { Words } from '../i18n/en';
import { site } from '../local/manifest';
import { usePreferences } from './preferences';
import { cancellable } from './util';

/** What to tell the user about something that a call to the server threw. */
export function explain(failure: unknown, words: Words): string {
  return (failure instanceof Error && failure.message) || words[site ? 'notLoaded' : 'unreachable'];
}

/** The answer to `load`, asked for again when `key` or the language changes, or on `reload`. */
export function useLoaded<T>(load: () => Promise<T>, key = '') {
  const { language, words } = usePreferences();
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ value?: T; problem?: string }>({});
  useEffect(() => {
    return cancellable(
      load(),
      (value) => setResult({ value }),
      (failure) => setResult({ problem: explain(failure, words) }),
    );
  }, [key, language, attempt]);
  function reload() {
    setResult(({ value }) => ({ value }));
    setAttempt((before) => before + 1);
  }
  return { ...result, reload };
}
