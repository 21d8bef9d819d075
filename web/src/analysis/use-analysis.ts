/** The server's search of the position on show. It stops there as soon as the position changes. */
import { useEffect, useState } from 'preact/hooks';
import { stream } from '../api/stream';
import { explain } from '../api/use-loaded';
import { useWords } from '../preferences';
import { href, type Source } from '../routes';
import type { Analysis } from './types';
import { isAsGood } from './values';

/** The seconds of a search for threats alone, of a first search for values, and of a longer one. */
const [BRIEF, USUAL, LONGER] = [1, 20, 120];
/** A position that is only stepped through is not asked about. */
const PAUSE_MS = 90;
const REMEMBERED = 300;

interface Known {
  readonly analysis?: Analysis;
  /** The seconds of the longest search that ran to its end. */
  readonly searched: number;
}

const known = new Map<string, Known>();

function note(key: string, change: Partial<Known>): void {
  known.set(key, { searched: 0, ...known.get(key), ...change });
  for (const old of [...known.keys()].slice(0, -REMEMBERED)) known.delete(old);
}

interface Progress {
  readonly key?: string;
  readonly compiling?: boolean;
  readonly problem?: string;
}

export function useAnalysis(source: Source, wanted: { values: boolean; threats: boolean }) {
  const words = useWords();
  const key = href({ page: 'analyse', source });
  const [longer, setLonger] = useState('');
  const [attempt, setAttempt] = useState(0);
  const [progress, setProgress] = useState<Progress>({});
  const seconds = wanted.values ? (longer === key ? LONGER : USUAL) : BRIEF;
  const { analysis, searched = 0 } = known.get(key) ?? {};
  const due = wanted.values ? searched < seconds : wanted.threats && !analysis;

  useEffect(() => {
    if (!due) return;
    const request = new AbortController();
    const listener = {
      news(news: Analysis) {
        if (isAsGood(news, known.get(key)?.analysis)) note(key, { analysis: news });
        setProgress({});
      },
      compiling: () => setProgress({ key, compiling: true }),
    };
    const ask = async () => {
      try {
        await stream('analysis', { ...source, seconds }, request.signal, listener);
        note(key, { searched: seconds });
        setProgress({});
      } catch (failure) {
        if (!request.signal.aborted) setProgress({ key, problem: explain(failure, words) });
      }
    };
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
      setProgress({});
    };
  }, [key, seconds, due, attempt]);
  useEffect(() => () => setLonger(''), [key]);

  const { compiling = false, problem } = progress.key === key ? progress : ({} as Progress);
  return {
    analysis,
    searching: due && !problem,
    compiling,
    problem,
    retry: () => setAttempt(attempt + 1),
    /** Null once the longest search has been made. */
    deepen: searched < LONGER ? () => setLonger(key) : null,
  };
}

export type Search = ReturnType<typeof useAnalysis>;
