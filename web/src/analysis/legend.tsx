import { badgeClass } from '../board/marks';
import { useOwnWords } from './words';

export function Legend() {
  const { legend, letters } = useOwnWords();
  const examples = [
    ['win', `${letters.win}5`],
    ['loss', `${letters.loss}≤12`],
    ['draw', letters.draw],
    ['estimate', '+20'],
  ] as const;
  return (
    <details class="legend">
      <summary title={legend.title}>
        <span class="badge win">{letters.win}</span>
        <span class="badge loss">{letters.loss}</span>
        <span class="badge draw">{letters.draw}</span> {legend.proved}{' '}
        <span class="badge estimate">+20</span> {legend.guessed}
      </summary>
      <dl aria-label={legend.title}>
        {examples.map(([kind, text]) => (
          <div key={kind}>
            <dt class={badgeClass({ kind })}>{text}</dt>
            <dd>{legend[kind]}</dd>
          </div>
        ))}
      </dl>
      <p class="soft">{legend.counting}</p>
    </details>
  );
}
