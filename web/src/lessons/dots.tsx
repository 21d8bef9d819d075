import type { Progress } from './progress';
import { useLessonWords } from './words';

interface Props {
  readonly count: number;
  readonly progress: Progress;
  readonly onGo: (index: number) => void;
}

/** A dot for each step, which also leads to it. */
export function Dots({ count, progress: { index, passed }, onGo }: Props) {
  const own = useLessonWords();
  return (
    <ol class="steps" aria-label={own.steps}>
      {Array.from({ length: count }, (_, step) => (
        <li key={step}>
          <button
            type="button"
            class={passed.includes(step) ? 'passed' : ''}
            aria-label={own.step(step + 1, count, passed.includes(step))}
            aria-current={step === index ? 'step' : undefined}
            onClick={() => onGo(step)}
          />
        </li>
      ))}
    </ol>
  );
}
