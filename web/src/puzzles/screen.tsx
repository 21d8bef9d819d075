import { useMemo } from 'preact/hooks';
import { MoveList, Stepper } from '../game/move-list';
import { Players } from '../game/players';
import { gameTitle, moveName } from '../i18n/describe';
import { useWords } from '../preferences';
import { StudyBoard, StudyStatus } from '../study/board';
import { TopBar, Waiting } from '../ui/page';
import { Actions } from './actions';
import type { Puzzle, Puzzles } from './api';
import { isOver } from './attempt';
import { nextPuzzle, recallFilter } from './choosing';
import { feedback } from './feedback';
import { Grade, StatusTag } from './parts';
import { useAttempt } from './use-attempt';
import { usePuzzleWords } from './words';

/** The themes would give the answer away, so they wait until the puzzle is `over`. */
function About({ puzzle, over }: { puzzle: Puzzle; over: boolean }) {
  const own = usePuzzleWords();
  return (
    <div class="puzzle-about">
      <Grade grade={puzzle.grade} />
      <StatusTag status={puzzle.status} />
      {over &&
        puzzle.themes.map((theme) => (
          <span key={theme} class="tag live" title={own.themes[theme][1]}>
            {own.themes[theme][0]}
          </span>
        ))}
    </div>
  );
}

export function PuzzleScreen({ all, puzzle }: { all: Puzzles; puzzle: Puzzle }) {
  const [words, own] = [useWords(), usePuzzleWords()];
  const solving = useAttempt(puzzle);
  const { attempt, study, clue, hinted, problem } = solving;
  const highlights = useMemo(
    () => (clue && !hinted ? [{ kind: 'hint' as const, cells: clue.cells }] : undefined),
    [clue, hinted],
  );
  const now = { ...puzzle, status: solving.status };
  const next = useMemo(() => {
    const puzzles = all.puzzles.map((each) => (each.id === now.id ? now : each));
    return nextPuzzle(puzzles, recallFilter(), now);
  }, [all, now.status]);
  if (!study) return <Waiting {...solving.loading} />;

  const name = (move: string) => moveName(words, study.state.game.board, move);
  const said = feedback(own, puzzle, attempt, name);
  const text = hinted ? words.play.hinted(name(hinted)) : (clue?.text ?? said.text);
  const over = isOver(attempt);
  const mood = attempt.phase === 'solving' && attempt.verdict ? 'right' : attempt.phase;
  return (
    <div class={`game puzzle ${over ? 'listing' : ''}`} data-mood={mood}>
      <TopBar
        title={all.daily === puzzle.id ? own.daily : own.puzzleOf(gameTitle(words, puzzle.game))}
        back={{ to: { page: 'puzzles' }, label: own.all }}
      />
      <main>
        <Players state={study.state} />
        <StudyStatus study={study} title={said.title} text={text} />
        <p class="hidden" role="status">
          {attempt.phase === 'judging'
            ? ''
            : `${said.title.replace(/[^!]$/, '$&.')} ${hinted ? '' : text}`}
        </p>
        <StudyBoard study={study} highlights={highlights} controls={!over} />
        <section class="history" aria-label={own.about}>
          <About puzzle={now} over={over} />
          <MoveList table={study} open={over} />
          {over && <Stepper table={study} />}
        </section>
        <Actions
          solving={solving}
          next={next ? { page: 'puzzle', id: next.id } : { page: 'puzzles' }}
        />
        <p class="problem" role="alert">
          {problem}
        </p>
      </main>
    </div>
  );
}
