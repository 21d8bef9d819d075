/** Fetches a hint once a turn, and gives away one more step of it each time that it is asked. */
import { useEffect, useState } from 'preact/hooks';
import type { Clues } from '../api/types';
import type { Intent, State } from './state';

export function useHint(
  { state, dispatch }: { state: State; dispatch: (intent: Intent) => void },
  fetchClues: (signal: AbortSignal) => Promise<Clues>,
  fail: (failure: unknown) => unknown,
) {
  const [hinting, setHinting] = useState(false);
  useEffect(() => {
    if (!hinting) return;
    const request = new AbortController();
    fetchClues(request.signal)
      .then(
        (clues) => dispatch({ kind: 'hint', clues }),
        (failure) => (request.signal.aborted ? undefined : fail(failure)),
      )
      .finally(() => setHinting(false));
    return () => request.abort();
  }, [hinting]);
  useEffect(() => setHinting(false), [state.game.revision]);
  return {
    hinting,
    askHint: () =>
      state.hint ? dispatch({ kind: 'hint', clues: state.hint.clues }) : setHinting(true),
    stop: () => setHinting(false),
  };
}
