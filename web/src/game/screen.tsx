import { useMemo, useState } from 'preact/hooks';
import { api } from '../api/client';
import type { Game } from '../api/types';
import { useLoaded } from '../api/use-loaded';
import { useKept } from '../detour';
import { gameTitle } from '../i18n/describe';
import { Ask } from '../lazy-help';
import { usePreferences, useWords } from '../preferences';
import type { Route } from '../routes';
import { Button } from '../ui/button';
import { Icon } from '../ui/icon';
import { TopBar, Waiting } from '../ui/page';
import { Announcer } from './announcer';
import { Boards } from './boards';
import { CageControls } from './cage-controls';
import { Menu } from './menu';
import { MoveList, Stepper } from './move-list';
import { NextSteps } from './next-steps';
import { Players } from './players';
import { sourceOf } from './source';
import { isPersonsTurn, picture, plyShown, type State, shown } from './state';
import { Status } from './status';
import { type Table, useGame } from './use-game';

interface ToolbarProps {
  readonly table: Table;
  readonly listing: boolean;
  readonly asking: boolean;
  readonly onList: () => void;
  readonly onAsk: () => void;
}

/** The position on show, to ask about. Only a stored game knows of a resignation. */
function subjectOf(state: State) {
  const id = shown(state).outcome ? state.game.id : null;
  return { ...sourceOf(state.game, plyShown(state)), id: id ?? undefined };
}

function Toolbar(props: ToolbarProps) {
  const { play } = useWords();
  const { state, change, askHint, hinting } = props.table;
  const { can_undo: canUndo, can_redo: canRedo } = state.game;
  const [menu, setMenu] = useState(false);
  return (
    <div class="toolbar">
      <Button kind="quiet" icon="undo" off={!canUndo} onClick={() => change({ path: 'undo' })}>
        {play.undo}
      </Button>
      <Button kind="quiet" icon="redo" off={!canRedo} onClick={() => change({ path: 'redo' })}>
        {play.redo}
      </Button>
      <Button kind="quiet" icon="hint" off={hinting || !isPersonsTurn(state)} onClick={askHint}>
        {state.hint ? play.hintMore[state.hint.told] : play.hint}
      </Button>
      <button
        type="button"
        class="button quiet lister"
        aria-expanded={props.listing}
        onClick={props.onList}
      >
        <Icon name="list" />
        {play.moves}
      </button>
      <button type="button" class="button quiet" aria-expanded={props.asking} onClick={props.onAsk}>
        <Icon name="ask" />
        {play.ask}
      </button>
      <Button kind="quiet" icon="more" onClick={() => setMenu(true)}>
        {play.more}
      </Button>
      {menu && <Menu table={props.table} onClose={() => setMenu(false)} />}
    </div>
  );
}

function Playing({ loaded }: { loaded: Game }) {
  const { words, dark, reducedMotion } = usePreferences();
  const table = useGame(loaded);
  const { state, onBoard, setAnimating } = table;
  const { board, id, outcome } = state.game;
  const [listing, setListing] = useState(id === null);
  const [asking, setAsking] = useKept('asking', () => false);
  const drawn = useMemo(
    () => picture(state, { dark, reducedMotion }),
    [state, dark, reducedMotion],
  );
  const resting = id === null || outcome !== null || state.viewing !== null;
  return (
    <div class={`game ${listing ? 'listing' : ''} ${asking ? 'asking' : ''}`}>
      <TopBar title={gameTitle(words, board.preset)} />
      <main>
        <Players state={state} />
        <Status table={table} />
        <Boards board={board} picture={drawn} onIntent={onBoard} onAnimating={setAnimating} />
        {resting ? (
          <NextSteps table={table} />
        ) : (
          board.family === 'cage' && <CageControls table={table} picture={drawn} />
        )}
        <section class="history" aria-label={words.play.moves}>
          <MoveList table={table} open={listing} />
          <Stepper table={table} />
        </section>
        <Toolbar
          table={table}
          listing={listing}
          asking={asking}
          onList={() => setListing(!listing)}
          onAsk={() => setAsking(!asking)}
        />
        {asking && (
          <Ask
            subject={subjectOf(state)}
            over={Boolean(shown(state).outcome)}
            onClose={() => setAsking(false)}
          />
        )}
        <Announcer state={state} />
      </main>
    </div>
  );
}

export function GameScreen({ route }: { route: Extract<Route, { page: 'game' | 'look' }> }) {
  const loaded = useLoaded(() =>
    route.page === 'game' ? api.game(route.id) : api.look(route.source),
  );
  return loaded.value ? <Playing loaded={loaded.value} /> : <Waiting {...loaded} />;
}
