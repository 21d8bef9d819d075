/** The screen of a game on one device, or of a game opened from a link. */

import { useRef } from 'preact/hooks';
import { api } from '../../api/client';
import { sourceOf, wholeGame, withPlayers } from '../../api/game';
import { nextLevel } from '../../api/levels';
import type { Game, Level } from '../../api/types';
import { reload, useScript } from '../../app/lazy';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, href, type Route } from '../../app/routes';
import { SoundButton } from '../../board/feedback';
import { GameLayout, HintButton, IdleControls } from '../../board/layout';
import { Players } from '../../board/panels';
import { isComputersTurn, isPlayable, plyShown, shown } from '../../board/state';
import {
  commentary,
  type Detail,
  pendingText,
  StatusLine,
  title,
  urgentDetail,
} from '../../board/status';
import { gameTitle } from '../../i18n/describe';
import type { Words } from '../../i18n/en';
import { Button, LinkButton } from '../../ui/controls';
import { LoadingScreen, TopBar } from '../../ui/page';
import { rememberOpponent } from '../../ui/setup/plan';
import { Menu } from './menu';
import { RatedTag } from './rated';
import { type GameController, useGame } from './use-game';

function detail(words: Words, { state, computer, hinting }: GameController): Detail {
  if (!isPlayable(state.game) && state.viewing === null) {
    return { text: state.game.locked ? words.play.lockedMeans : words.play.sharedMeans };
  }
  const text =
    pendingText(words, state, hinting) ??
    (computer === 'thinking' ? commentary(words, state) : words.play[computer]);
  return { text: text ?? (state.game.id ? '' : words.play.shared) };
}

function Status({ controller }: { controller: GameController }) {
  const words = useWords();
  const { game, viewing } = controller.state;
  const isStill = !isPlayable(game) && !game.outcome && viewing === null;
  const still = game.locked ? words.library.unfinished : words.play.shared;
  const waiting = controller.slow ? { text: words.play.waiting } : undefined;
  return (
    <StatusLine
      controller={controller}
      title={isStill ? still : title(words, controller.state)}
      detail={waiting ?? urgentDetail(words, controller.state) ?? detail(words, controller)}
      busy={controller.slow || (isComputersTurn(game) && viewing === null)}
    />
  );
}

/** A link names no players, so whoever plays on from one is offered their usual opponent. */
const onward = (game: Game, plies: number) => (game.id ? withPlayers : sourceOf)(game, plies);

/** In place of the controls when nobody can move: after the end, looking back, or from a link. */
function NextSteps({ controller: { state, dispatch, fail } }: { controller: GameController }) {
  const { play } = useWords();
  const { game, viewing } = state;
  const whole = wholeGame(game);
  const opening = useRef(false);
  const open = (make: () => Promise<Game>) => async () => {
    if (opening.current) return;
    opening.current = true;
    await make().then(({ id }) => go({ page: 'game', id: id ?? '' }), fail);
    opening.current = false;
  };
  const next = nextLevel(game);
  const climb = (level: Level) => {
    rememberOpponent(level);
    const seats = game.seats.map((seat) => ({ name: seat.name, level: seat.level && level }));
    return api.create({ ...sourceOf(game, 0), position: undefined }, seats);
  };
  return (
    <IdleControls>
      {game.id && viewing !== null && (
        <Button kind="primary" onClick={() => dispatch({ kind: 'view', ply: game.steps.length })}>
          {play.backToGame}
        </Button>
      )}
      {!shown(state).outcome && (
        <a
          class={`button ${game.id && (viewing !== null || !game.locked) ? '' : 'primary'}`}
          href={href({ page: 'new', source: onward(game, plyShown(state)) })}
        >
          {play.playOn}
        </a>
      )}
      {shown(state).outcome && game.steps.length > 0 && (
        <LinkButton to={{ page: 'review', source: whole, saved: game.id ?? undefined }}>
          {play.review}
        </LinkButton>
      )}
      {!game.id && (
        <Button onClick={open(() => api.create(whole, whole.seats ?? []))}>{play.keep}</Button>
      )}
      {game.id && viewing === null && game.outcome && (
        <>
          <Button kind={next ? '' : 'primary'} onClick={open(() => api.rematch(game))}>
            {play.rematch}
          </Button>
          {next ? (
            <Button kind="primary" onClick={open(() => climb(next))}>
              {play.nextLevel}
            </Button>
          ) : (
            <LinkButton to={{ page: 'home' }}>{play.newGame}</LinkButton>
          )}
        </>
      )}
    </IdleControls>
  );
}

function Playing({ loaded }: { loaded: Game }) {
  const words = useWords();
  const controller = useGame(loaded);
  const { state, change } = controller;
  const { board, id, outcome, can_undo: canUndo, can_redo: canRedo } = state.game;
  const idleControls = !isPlayable(state.game) || outcome !== null || state.viewing !== null;
  const tools = isPlayable(state.game) && (
    <>
      <Button kind="quiet" icon="undo" off={!canUndo} onClick={() => change({ path: 'undo' })}>
        {words.play.undo}
      </Button>
      <Button kind="quiet" icon="redo" off={!canRedo} onClick={() => change({ path: 'redo' })}>
        {words.play.redo}
      </Button>
      <HintButton controller={controller} />
    </>
  );
  return (
    <GameLayout
      controller={controller}
      top={
        <TopBar title={gameTitle(words, board.preset)}>
          <RatedTag state={state} />
          <SoundButton />
        </TopBar>
      }
      idleControls={idleControls && <NextSteps controller={controller} />}
      tools={tools}
      menu={(onClose) => <Menu controller={controller} onClose={onClose} />}
      stored={id}
      listed={id === null}
      onAnimating={controller.setAnimating}
    >
      <Players state={state} />
      <Status controller={controller} />
    </GameLayout>
  );
}

function PlayingByLink({ loaded }: { loaded: Game }) {
  const { value, problem } = useScript(() => import('./by-link'));
  return value ? (
    <value.default loaded={loaded} />
  ) : (
    <LoadingScreen problem={problem} reload={reload} />
  );
}

export function GameScreen({ route }: { route: Extract<Route, { page: 'game' | 'look' }> }) {
  const words = useWords();
  const loaded = useLoaded(() =>
    route.page === 'game' ? api.game(route.id) : api.look(route.source),
  );
  if ('tooNew' in route)
    return <LoadingScreen problem={words.play.tooNew} reload={() => location.reload()} />;
  if (loaded.value?.link) return <PlayingByLink loaded={loaded.value} />;
  return loaded.value ? <Playing loaded={loaded.value} /> : <LoadingScreen {...loaded} />;
}
