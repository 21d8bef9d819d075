/** Learn the win: the lines through the shipped proofs, and the screen on which one is played. */

import type { Board } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { usePreferences, useWords } from '../../app/preferences';
import { href, type RouteProps } from '../../app/routes';
import { SoundButton } from '../../board/feedback';
import { MoveList, Players, Stepper } from '../../board/panels';
import { ViewerBoard, ViewerStatus } from '../../board/viewer';
import { capital, gameTitle, moveName } from '../../i18n/describe';
import { Button, Choice, ErrorMessage, LinkButton } from '../../ui/controls';
import { coverOf, Drawing, sketchOf } from '../../ui/drawing';
import { LoadingScreen, Page, Title, TopBar } from '../../ui/page';
import { type Line, type Lines, trainerApi } from './api';
import { mayMove } from './attempt';
import { useFocus } from './focus';
import { fromNow } from './practice';
import { useTrainerWords } from './trainer-words';
import { feedback, type TrainerController, useTraining } from './training';
import './puzzles.css';

const isLearnt = ({ learnt, steps }: Line) => learnt === steps.length;
const linkTo = ({ id }: Line) => href({ page: 'line', id });

/** One that is due, or else one that is under way, or else the shortest that is new. */
export function nextLine(lines: readonly Line[]): Line | undefined {
  const open = lines.filter((line) => !isLearnt(line));
  return lines.find((line) => line.is_due) ?? open.find((line) => line.learnt > 0) ?? open[0];
}

function Actions({ trainer, next }: { trainer: TrainerController; next: Line | undefined }) {
  const [words, own] = [useWords(), useTrainerWords()];
  const { line, training, source, send, start, hint } = trainer;
  const { step, attempt, slipped } = training;
  const bar = useFocus(attempt.phase);
  const again = (kind: string) => (
    <Button kind={kind} icon="undo" onClick={() => start(step)}>
      {own.again}
    </Button>
  );
  const analyse = (
    <LinkButton to={{ page: 'analyse', source }} icon="analyse" kind="quiet">
      <span>{own.analyse}</span>
    </LinkButton>
  );
  if (attempt.phase === 'solved') {
    const onward = Math.max(step + 1, line.learnt);
    return (
      <div key="over" class="toolbar" ref={bar}>
        {analyse}
        {again(slipped ? 'primary' : 'quiet')}
        {!slipped &&
          (onward < line.steps.length ? (
            <Button kind="primary" icon="right" onClick={() => start(onward)}>
              {own.nextStep}
            </Button>
          ) : (
            <LinkButton
              kind="primary"
              icon="right"
              to={next ? { page: 'line', id: next.id } : { page: 'lines' }}
            >
              <span>{next ? own.nextLine : own.all}</span>
            </LinkButton>
          ))}
      </div>
    );
  }
  if (attempt.phase === 'wrong') {
    return (
      <div key="wrong" class="toolbar" ref={bar}>
        {analyse}
        <Button kind="primary" icon="undo" onClick={() => send({ kind: 'take-back' })}>
          {own.takeBack}
        </Button>
      </div>
    );
  }
  return (
    <div key="solving" class="toolbar" ref={bar}>
      <Button kind="quiet" icon="hint" off={!mayMove(attempt)} onClick={hint}>
        {words.play.hint}
      </Button>
      <Button kind="quiet" icon="undo" onClick={() => start(step)}>
        {own.restart}
      </Button>
    </div>
  );
}

function LineScreen({ all, listed }: { all: Lines; listed: Line }) {
  const [{ words, language }, own] = [usePreferences(), useTrainerWords()];
  const trainer = useTraining(listed);
  const { line, training, viewer, hinted } = trainer;
  if (!viewer) return <LoadingScreen {...trainer.loading} />;

  const { attempt, answer, kept, step, slipped } = training;
  const name = (move: string) => moveName(words, viewer.state.game.board, move);
  const said = feedback(own, line, training, name);
  const waiting = trainer.compiling ? words.play.compiling : said.text;
  const text = hinted ? words.play.hinted(name(hinted)) : waiting;
  const over = attempt.phase === 'solved';
  const isUnsettled = attempt.phase === 'wrong' && answer?.verdict === 'unknown';
  const mood = attempt.phase === 'solving' && kept ? 'right' : attempt.phase;
  const others = all.lines.filter((each) => each.game === line.game && each.id !== line.id);
  return (
    <div class="game puzzle listing" data-mood={isUnsettled ? undefined : mood}>
      <TopBar
        title={own.titleOf(gameTitle(words, line.game))}
        back={{ to: { page: 'lines' }, label: own.all }}
      >
        <SoundButton />
      </TopBar>
      <main>
        <Players state={viewer.state} />
        <ViewerStatus
          viewer={viewer}
          title={said.title}
          text={text}
          busy={attempt.phase === 'judging'}
        />
        <p class="hidden" role="status">
          {attempt.phase === 'judging'
            ? ''
            : `${said.title.replace(/[^!]$/, '$&.')} ${hinted ? '' : text}`}
        </p>
        <ViewerBoard
          viewer={viewer}
          controls={!over}
          exercise={{ achieved: over ? 'win' : undefined }}
        />
        <section class="history" aria-label={words.play.moves}>
          <div class="puzzle-about">
            <Choice
              kind="step"
              label={own.step}
              value={String(step)}
              choices={line.steps.map((_, n) => [String(n), own.stepOf(n + 1, line.steps.length)])}
              onChange={(n) => trainer.start(Number(n))}
            />
            {slipped && line.due && (
              <span class="soft puzzle-note">{own.comesBack(fromNow(line.due, language))}</span>
            )}
          </div>
          <MoveList controller={viewer} open />
          {over && <Stepper controller={viewer} />}
        </section>
        <Actions trainer={trainer} next={nextLine(others)} />
        <ErrorMessage>{trainer.problem}</ErrorMessage>
      </main>
    </div>
  );
}

interface GameProps {
  readonly board: Board;
  readonly lines: readonly Line[];
}

function Opener({ board, lines }: GameProps) {
  const [words, own] = [useWords(), useTrainerWords()];
  const next = nextLine(lines) ?? lines[0];
  const due = lines.filter((line) => line.is_due).length;
  const begun = lines.some((line) => line.learnt > 0 || line.due);
  if (!next) return null;
  return (
    <a class="cover daily" href={linkTo(next)}>
      <Drawing sketch={coverOf(board.game)} />
      <div>
        <h2>{gameTitle(words, board.game)}</h2>
        <p>{own.progress(lines.filter(isLearnt).length, lines.length)}</p>
        <div class="row">
          <span class="button primary">{due ? own.review(due) : begun ? own.goOn : own.begin}</span>
        </div>
      </div>
    </a>
  );
}

function Tiles({ board, lines }: GameProps) {
  const [words, own] = [useWords(), useTrainerWords()];
  const title = own.defences(gameTitle(words, board.game));
  return (
    <section>
      <h2>{title}</h2>
      <ul class="covers" aria-label={title}>
        {lines.map((line) => (
          <li key={line.id}>
            <a class="cover" href={linkTo(line)}>
              <Drawing sketch={sketchOf(board, line.cells)} />
              <div>
                <strong>{capital(moveName(words, board, line.moves[1] ?? ''))}</strong>
                <p>{own.length(line.moves.length)}</p>
                {line.learnt > 0 && (
                  <progress
                    value={line.learnt}
                    max={line.steps.length}
                    aria-label={own.stepsLearnt}
                  />
                )}
                {line.is_due ? (
                  <span class="tag live">{own.due}</span>
                ) : (
                  isLearnt(line) && <span class="tag solved">{own.isLearnt}</span>
                )}
              </div>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export default function TrainerScreen({ route }: RouteProps<'lines' | 'line'>) {
  const own = useTrainerWords();
  const loaded = useLoaded(trainerApi.all);
  const all = loaded.value;
  if (!all) return <LoadingScreen {...loaded} />;
  const line = route.page === 'line' && all.lines.find(({ id }) => id === route.id);
  if (line) return <LineScreen all={all} listed={line} />;
  const games = all.boards.map((board) => ({
    board,
    lines: all.lines.filter(({ game }) => game === board.game),
  }));
  return (
    <Page kind="puzzles">
      <div>
        <Title>{own.title}</Title>
        <p class="soft">{own.lead}</p>
      </div>
      <ErrorMessage>{route.page === 'line' ? own.missing : ''}</ErrorMessage>
      <div class="openers">
        {games.map((game) => (
          <Opener key={game.board.game} {...game} />
        ))}
      </div>
      {games.map((game) => (
        <Tiles key={game.board.game} {...game} />
      ))}
    </Page>
  );
}
