/** One game's rating: where it stands, and its progress as a chart and as a table. */

import { isLevel, LADDER } from '../../api/levels';
import type { Rating } from '../../api/types';
import { usePreferences, useWords } from '../../app/preferences';
import { gameTitle, levelName } from '../../i18n/describe';
import { LinkButton } from '../../ui/controls';
import { usePlayersWords } from './words';

/** The chart is drawn in percentages, so that its text keeps its size at any width. */
function Chart({ history, ladder }: Rating) {
  const words = useWords();
  const own = usePlayersWords();
  const low = Math.min(...history.map(({ rating, deviation }) => rating - deviation)) - 40;
  const high = Math.max(...history.map(({ rating, deviation }) => rating + deviation)) + 40;
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  // One game is drawn as a level line.
  const points = history.length > 1 ? history : [...history, ...history];
  const line = (side: number) =>
    points.map(
      ({ rating, deviation }, n) =>
        `${(100 * n) / (points.length - 1)},${y(rating + side * deviation)}`,
    );
  const [first = 0, last = 0] = [history[0]?.rating, history.at(-1)?.rating];
  const levels = LADDER.map((level, n) => ({ level, at: y(ladder[n] ?? 0) }));
  return (
    <div class="rating-chart" role="img" aria-label={own.chart(first, last)}>
      {levels
        .filter(({ at }) => at > 3 && at < 97)
        .map(({ level, at }) => (
          <span key={level} class="rung" style={{ top: `${at}%` }}>
            {levelName(words, level)}
          </span>
        ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={[...line(1), ...line(-1).reverse()].join(' ')} />
        <polyline points={line(0).join(' ')} />
        <path d={`M100 ${y(last)}v.01`} />
      </svg>
    </div>
  );
}

function History({ history }: Rating) {
  const { words, language } = usePreferences();
  const own = usePlayersWords();
  return (
    <details>
      <summary>{own.table}</summary>
      <table class="scores">
        <thead>
          <tr>
            {own.columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {history.toReversed().map(({ played, level, score, rating }) => (
            <tr key={played}>
              <th scope="row">
                {new Date(played).toLocaleDateString(language, { day: 'numeric', month: 'short' })}
              </th>
              <td>{isLevel(level) ? levelName(words, level) : level}</td>
              <td>{own.results[score * 2]}</td>
              <td>{rating}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function RatingCard({ rating, name = '' }: { rating: Rating; name?: string }) {
  const words = useWords();
  const own = usePlayersWords();
  const { game, level } = rating;
  const seats = [
    { name, level: null },
    { name: '', level },
  ];
  return (
    <div class="card stack rating">
      <div class="spread">
        <div>
          <h3>{gameTitle(words, game)}</h3>
          <p class="soft">
            {own.games(rating.games)}
            {rating.provisional && `, ${own.provisional}`}
          </p>
        </div>
        <p class="figure">
          <strong>{rating.rating}</strong> <span class="soft">± {rating.deviation}</span>
        </p>
      </div>
      <Chart {...rating} />
      <p class="soft scores-note">{own.legend}</p>
      <History {...rating} />
      <LinkButton to={{ page: 'new', source: { game, seats } }}>
        {own.even(levelName(words, level))}
      </LinkButton>
    </div>
  );
}
