/** Asks for a game's review, and keeps the latest report. Leaving the page stops the work. */
import { useEffect, useState } from 'preact/hooks';
import { stream } from '../api/stream';
import { explain } from '../api/use-loaded';
import { useWords } from '../preferences';
import { href, type Source } from '../routes';
import type { Review } from './types';

/** The last finished review, so that coming back from a retry shows it at once. */
let finished: { readonly address: string; readonly review: Review } | undefined;

export function useReview(source: Source) {
  const words = useWords();
  const address = href({ page: 'review', source });
  const [review, setReview] = useState(finished?.address === address ? finished.review : undefined);
  const [compiling, setCompiling] = useState(false);
  const [failed, setFailed] = useState<{ failure?: unknown }>();
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (finished?.address === address) return;
    const request = new AbortController();
    setFailed(undefined);
    stream<Review>('review', source, request.signal, {
      compiling: () => setCompiling(true),
      news(news) {
        if (news.progress === 1) finished = { address, review: news };
        setCompiling(false);
        setReview(news);
      },
    }).then(
      () => finished?.address === address || setFailed({}), // the stream was cut short
      (failure) => request.signal.aborted || setFailed({ failure }),
    );
    return () => request.abort();
  }, [address, attempt]);

  return {
    review,
    compiling,
    done: review?.progress === 1,
    problem: failed && explain(failed.failure, words),
    reload: () => setAttempt((before) => before + 1),
  };
}

export type Reviewing = ReturnType<typeof useReview>;
