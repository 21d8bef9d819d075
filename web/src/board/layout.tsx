/** The parts of the game screen that are the same on one device and in a room. */

import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../api/client';
import { onlyPerson, wholeGame, withPlayers } from '../api/game';
import type { Clues, Step } from '../api/types';
import { Ask, AskButton } from '../app/lazy';
import { usePreferences, useWords } from '../app/preferences';
import { useVisitState } from '../app/storage';
import { Button, Checkbox } from '../ui/controls';
import { Boards } from './boards';
import { useFeedback } from './feedback';
import { CageControls, MoveList, Stepper } from './panels';
import { canVibrate } from './sounds';
import {
  type BoardController,
  type Intent,
  isPersonsTurn,
  picture,
  plyShown,
  type State,
  shown,
} from './state';
import { Announcer } from './status';

export function HintButton({
  controller,
}: {
  controller: { state: State; hinting: boolean; askHint(): void };
}) {
  const { play } = useWords();
  const { state, hinting, askHint } = controller;
  return (
    <Button kind="quiet" icon="hint" off={hinting || !isPersonsTurn(state)} onClick={askHint}>
      {state.hint ? play.hintMore[state.hint.told] : play.hint}
    </Button>
  );
}

interface GameLayoutProps {
  readonly controller: BoardController;
  readonly kind?: string;
  readonly top: ComponentChildren;
  /** The players and the status. */
  readonly children: ComponentChildren;
  /** What stands in place of the controls while nobody here can move. */
  readonly idleControls: ComponentChildren;
  /** The toolbar's first buttons. */
  readonly tools: ComponentChildren;
  readonly menu: (onClose: () => void) => ComponentChildren;
  /** The game's id among one's own. */
  readonly stored: string | null;
  /** The room that the game is played in, and whether it allows advice just now. */
  readonly room?: { readonly id: string; readonly aids: boolean };
  /** A move to show as not yet played. */
  readonly unsettled?: Step;
  readonly listed?: boolean;
  readonly onAnimating?: (busy: boolean) => void;
}

export function GameLayout(props: GameLayoutProps) {
  const {
    controller,
    kind = '',
    stored,
    unsettled,
    listed = false,
    onAnimating = () => {},
  } = props;
  const { words, dark, reducedMotion } = usePreferences();
  const { play } = words;
  const { state, onBoard } = controller;
  const { board } = state.game;
  const [listing, setListing] = useState(listed);
  const [asking, setAsking] = useVisitState('asking', () => false);
  const [menu, setMenu] = useState(false);
  const drawn = useMemo(() => {
    const made = picture(state, { dark, reducedMotion });
    return unsettled && state.viewing === null ? { ...made, preview: unsettled } : made;
  }, [state, unsettled, dark, reducedMotion]);
  const feedback = useFeedback(state, 'game');
  useWarnings(controller, props.room?.aids ?? true);
  const over = Boolean(shown(state).outcome);
  return (
    <div class={`game ${kind} ${listing ? 'listing' : ''} ${asking ? 'asking' : ''}`}>
      {props.top}
      <main>
        {props.children}
        <Boards
          board={board}
          picture={drawn}
          onIntent={onBoard}
          onAnimating={(busy) => {
            feedback.animating(busy);
            onAnimating(busy);
          }}
        />
        {feedback.celebration}
        {props.idleControls ||
          (board.family === 'cage' && <CageControls controller={controller} picture={drawn} />)}
        <section class="history" aria-label={play.moves}>
          <MoveList controller={controller} open={listing} />
          <Stepper controller={controller} />
        </section>
        <div class="toolbar">
          {props.tools}
          <Button
            kind="quiet lister"
            icon="list"
            expanded={listing}
            onClick={() => setListing(!listing)}
          >
            {play.moves}
          </Button>
          <AskButton open={asking} onToggle={() => setAsking(!asking)} />
          <Button kind="quiet" icon="more" onClick={() => setMenu(true)}>
            {play.more}
          </Button>
          {menu && props.menu(() => setMenu(false))}
        </div>
        {asking && (
          <Ask
            subject={{
              ...(over ? wholeGame(state.game) : withPlayers(state.game, plyShown(state))),
              id: (over && stored) || undefined,
              room: props.room?.id,
              me: props.room ? undefined : (state.game.link?.seat ?? onlyPerson(state.game)),
            }}
            over={over}
            aids={props.room?.aids}
            onClose={() => setAsking(false)}
          />
        )}
        <Announcer state={state} />
      </main>
    </div>
  );
}

// Fetches a hint once a turn, and gives away one more step of it each time that it is asked.

export function useHint(
  { state, dispatch }: { state: State; dispatch: (intent: Intent) => void },
  fetchClues: (signal: AbortSignal) => Promise<Clues>,
  fail: (failure: unknown) => unknown,
) {
  const [hinting, setHinting] = useState(false);
  useEffect(() => {
    if (!hinting) return;
    const request = new AbortController();
    fetchClues(request.signal)
      .then(
        (clues) => dispatch({ kind: 'hint', clues }),
        (failure) => (request.signal.aborted ? undefined : fail(failure)),
      )
      .finally(() => setHinting(false));
    return () => request.abort();
  }, [hinting]);
  useEffect(() => setHinting(false), [state.game.revision]);
  return {
    hinting,
    askHint: () =>
      state.hint ? dispatch({ kind: 'hint', clues: state.hint.clues }) : setHinting(true),
    stop: () => setHinting(false),
  };
}

/** On each turn of a person who wants it, asks what the others threaten, if aids are `allowed`. */
function useWarnings({ state, dispatch }: BoardController, allowed: boolean) {
  const { warnings: chosen, language, words } = usePreferences();
  const { game } = state;
  const { revision } = game;
  const wanted = chosen && allowed && isPersonsTurn(state);
  useEffect(() => {
    if (!wanted) return state.warnings && dispatch({ kind: 'warn', revision });
    const request = new AbortController();
    api.threats(wholeGame(game), request.signal).then(
      (warnings) => dispatch({ kind: 'warn', revision, warnings }),
      () => {
        // Silence would pass for safety.
        const text = words.play.noWarnings;
        if (!request.signal.aborted) dispatch({ kind: 'notice', notice: { text } });
      },
    );
    return () => request.abort();
  }, [wanted, revision, language]);
}

export function IdleControls({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  // The button that ended the game may have gone, and the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) box.current?.focus();
  }, []);
  return (
    <div class="controls next" ref={box} tabIndex={-1}>
      {children}
    </div>
  );
}

/** The last entries of a game's menu. A watcher is not `playing`, and a room may allow no `aids`. */
export function PlaySettings({ playing = true, aids = true }) {
  const { words, choose, confirmMoves, sounds, vibration, warnings } = usePreferences();
  const { play } = words;
  const option = (key: Parameters<typeof choose>[0], label: string, checked: boolean) => (
    <Checkbox label={label} checked={checked} onChange={(on) => choose(key, on ? 'yes' : 'no')} />
  );
  return (
    <>
      {option('sounds', play.sounds, sounds)}
      {canVibrate() && option('vibration', play.vibration, vibration)}
      {playing && aids && option('warnings', play.warnings, warnings)}
      {playing && option('confirm', play.confirmMoves, confirmMoves)}
    </>
  );
}
