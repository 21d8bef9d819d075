import { useState } from 'preact/hooks';
import { api } from '../api/client';
import { explain } from '../api/use-loaded';
import { useWords } from '../preferences';
import { go } from '../routes';
import { Button } from '../ui/button';
import { useLessonWords } from './words';

const SEATS = [
  { name: '', level: null },
  { name: '', level: 'random' },
] as const;

/** One tap to a game against the easiest computer. */
export function FirstGame({ game }: { game: string }) {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  function begin() {
    setBusy(true);
    api.create({ game }, SEATS).then(
      ({ id }) => go({ page: 'game', id: id ?? '' }),
      (failure) => {
        setProblem(explain(failure, words));
        setBusy(false);
      },
    );
  }
  return (
    <>
      <Button kind="primary" off={busy} onClick={begin}>
        {useLessonWords().play}
      </Button>
      <p class="problem" role="alert">
        {problem}
      </p>
    </>
  );
}
