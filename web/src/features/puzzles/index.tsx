/** The screen of one puzzle, and the way in to it and to the list. */

import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import type { Route, RouteProps } from '../../app/routes';
import { SoundButton } from '../../board/feedback';
import { MoveList, Players, Stepper } from '../../board/panels';
import { ViewerBoard, ViewerStatus } from '../../board/viewer';
import { gameTitle, moveName } from '../../i18n/describe';
import { Button, ErrorMessage, LinkButton } from '../../ui/controls';
import { LoadingScreen, Page, Title, TopBar } from '../../ui/page';
import { type Puzzle, type Puzzles, puzzleApi } from './api';
import { feedback, isOver, mayMove, type PuzzleController, useAttempt } from './attempt';
import { useFocus } from './focus';
import { Grade, nextPuzzle, PuzzleList, recallFilter, StatusTag } from './list';
import { isMistake, MistakeTags, nextMistake, RatingTags } from './practice';
import { usePuzzleWords } from './words';
import './puzzles.css';

function Actions({ solving, next }: { solving: PuzzleController; next: Route }) {
  const [words, own] = [useWords(), usePuzzleWords()];
  const { attempt, send, reveal, source } = solving;
  const bar = useFocus(attempt.phase);
  const analyse = (
    <LinkButton to={{ page: 'analyse', source }} icon="analyse" kind="quiet">
      <span>{own.analyse}</span>
    </LinkButton>
  );
  const solution = (
    <Button kind="quiet" icon="flag" off={attempt.phase === 'judging'} onClick={reveal}>
      {own.solution}
    </Button>
  );
  if (isOver(attempt)) {
    return (
      <div key="over" class="toolbar" ref={bar}>
        <Button kind="quiet" icon="undo" onClick={() => send({ kind: 'restart' })}>
          {own.again}
        </Button>
        {analyse}
        <LinkButton to={next} icon="right" kind="primary">
          <span>{next.page === 'puzzle' ? own.next : own.all}</span>
        </LinkButton>
      </div>
    );
  }
  if (attempt.phase === 'wrong') {
    return (
      <div key="wrong" class="toolbar" ref={bar}>
        {analyse}
        {solution}
        <Button kind="primary" icon="undo" onClick={() => send({ kind: 'take-back' })}>
          {words.retry}
        </Button>
      </div>
    );
  }
  return (
    <div key="solving" class="toolbar" ref={bar}>
      <Button
        kind="quiet"
        icon="hint"
        off={!mayMove(attempt)}
        onClick={() => send({ kind: 'hint' })}
      >
        {words.play.hint}
      </Button>
      {solution}
      <LinkButton to={next} icon="right" kind="quiet">
        <span>{own.skip}</span>
      </LinkButton>
    </div>
  );
}

interface AboutProps {
  readonly puzzle: Puzzle;
  readonly over: boolean;
  readonly children: ComponentChildren;
}

/** The themes would give the answer away, so they wait until the puzzle is `over`. */
function About({ puzzle, over, children }: AboutProps) {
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
      {children}
    </div>
  );
}

function PuzzleScreen({ all, puzzle }: { all: Puzzles; puzzle: Puzzle }) {
  const [words, own] = [useWords(), usePuzzleWords()];
  const solving = useAttempt(puzzle);
  const { attempt, viewer, clue, hinted, problem } = solving;
  const highlights = useMemo(
    () => (clue && !hinted ? [{ kind: 'hint' as const, cells: clue.cells }] : undefined),
    [clue, hinted],
  );
  const now = { ...puzzle, status: solving.status };
  const next = useMemo(() => {
    if (isMistake(puzzle)) return nextMistake(all.mistakes, puzzle);
    const puzzles = all.puzzles.map((each) => (each.id === now.id ? now : each));
    return nextPuzzle(puzzles, recallFilter(), now);
  }, [all, now.status]);
  if (!viewer) return <LoadingScreen {...solving.loading} />;

  const name = (move: string) => moveName(words, viewer.state.game.board, move);
  const said = feedback(own, puzzle, attempt, name);
  const text = hinted ? words.play.hinted(name(hinted)) : (clue?.text ?? said.text);
  const over = isOver(attempt);
  const mood = attempt.phase === 'solving' && attempt.verdict ? 'right' : attempt.phase;
  const named = isMistake(puzzle) ? own.mistake : own.puzzleOf(gameTitle(words, puzzle.game));
  return (
    <div class={`game puzzle ${over ? 'listing' : ''}`} data-mood={mood}>
      <TopBar
        title={all.daily === puzzle.id ? own.daily : named}
        back={{ to: { page: 'puzzles' }, label: own.all }}
      >
        <SoundButton />
      </TopBar>
      <main>
        <Players state={viewer.state} />
        <ViewerStatus viewer={viewer} title={said.title} text={text} />
        <p class="hidden" role="status">
          {attempt.phase === 'judging'
            ? ''
            : `${said.title.replace(/[^!]$/, '$&.')} ${hinted ? '' : text}`}
        </p>
        <ViewerBoard
          viewer={viewer}
          highlights={highlights}
          controls={!over}
          exercise={{ achieved: attempt.phase === 'solved' ? 'win' : undefined }}
        />
        <section class="history" aria-label={own.about}>
          <About puzzle={now} over={over}>
            {isMistake(puzzle) ? (
              over && (
                <MistakeTags mistake={puzzle} played={name(puzzle.played)} due={solving.due} />
              )
            ) : (
              <RatingTags
                puzzle={puzzle}
                over={over}
                before={all.standing}
                now={solving.standing}
              />
            )}
          </About>
          <MoveList controller={viewer} open={over} />
          {over && <Stepper controller={viewer} />}
        </section>
        <Actions
          solving={solving}
          next={next ? { page: 'puzzle', id: next.id } : { page: 'puzzles' }}
        />
        <ErrorMessage>{problem}</ErrorMessage>
      </main>
    </div>
  );
}

export default function PuzzlesScreen({ route }: RouteProps<'puzzles' | 'puzzle'>) {
  const own = usePuzzleWords();
  const loaded = useLoaded(puzzleApi.all);
  const all = loaded.value;
  if (!all) return <LoadingScreen {...loaded} />;
  if (route.page === 'puzzles') return <PuzzleList all={all} reload={loaded.reload} />;
  const puzzle = [...all.puzzles, ...all.mistakes].find(({ id }) => id === route.id);
  if (puzzle) return <PuzzleScreen all={all} puzzle={puzzle} />;
  return (
    <Page kind="narrow waiting">
      <Title>{own.missing}</Title>
      <LinkButton kind="primary" to={{ page: 'puzzles' }}>
        {own.all}
      </LinkButton>
    </Page>
  );
}
