import type { Puzzle } from './api';
import { GRADES } from './choosing';
import { usePuzzleWords } from './words';

export function Grade({ grade }: Pick<Puzzle, 'grade'>) {
  const label = usePuzzleWords().gradeOf(grade);
  return (
    <span class="pips" role="img" aria-label={label} title={label}>
      {GRADES.map((each) => (
        <i key={each} class={each <= grade ? 'on' : ''} />
      ))}
    </span>
  );
}

export function StatusTag({ status }: Pick<Puzzle, 'status'>) {
  const { statuses } = usePuzzleWords();
  return status === 'new' ? null : <span class={`tag ${status}`}>{statuses[status]}</span>;
}
