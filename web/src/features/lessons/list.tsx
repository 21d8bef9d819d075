/** Each game's course, with what has been done, and what there is to study after it. */

import { useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { gameTitle } from '../../i18n/describe';
import { coverOf, Drawing } from '../../ui/drawing';
import { Icon } from '../../ui/icon';
import { Page, Title } from '../../ui/page';
import { Ways } from '../../ui/ways';
import type { Lesson } from './api';
import { useLessonWords } from './words';

const FURTHER = [
  ['openings', 'list', { page: 'openings', source: { game: 'cage' } }],
  ['lines', 'flag', { page: 'lines' }],
] as const;

function Course({ game, lessons }: { game: string; lessons: readonly Lesson[] }) {
  const [words, own] = [useWords(), useLessonWords()];
  const done = lessons.filter(({ finished }) => finished).length;
  const next = lessons.find(({ finished }) => !finished);
  return (
    <section class="card course" aria-labelledby={`course-${game}`}>
      <header>
        <Drawing sketch={coverOf(game)} />
        <div>
          <h2 id={`course-${game}`}>{gameTitle(words, game)}</h2>
          <p class="soft">{own.count(done, lessons.length)}</p>
        </div>
      </header>
      <ol>
        {lessons.map((lesson, index) => (
          <li key={lesson.name}>
            <a
              class={lesson.finished ? 'finished' : lesson === next ? 'due' : ''}
              href={href({ page: 'lesson', name: lesson.name })}
            >
              <span class="mark" aria-hidden="true">
                {lesson.finished ? <Icon name="tick" /> : index + 1}
              </span>
              <div>
                <strong>{lesson.title}</strong>
                <p class="soft">{lesson.blurb}</p>
              </div>
              {lesson.finished && <span class="hidden">{own.done}</span>}
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function LessonList({ all }: { all: readonly Lesson[] }) {
  const [words, own] = [useWords(), useLessonWords()];
  const games = [...new Set(all.map(({ game }) => game))];
  return (
    <Page kind="lessons">
      <Title>{words.learn.lessons.title}</Title>
      <p class="soft">{own.intro}</p>
      <div class="courses">
        {games.map((game) => (
          <Course key={game} game={game} lessons={all.filter((each) => each.game === game)} />
        ))}
      </div>
      <Ways title={own.further} ways={FURTHER} />
    </Page>
  );
}
