/** The screen of a game that is played by link. It loads when one is first opened. */

import { useRef, useState } from 'preact/hooks';
import { api } from '../../api/client';
import { wholeGame } from '../../api/game';
import type { Game, Link } from '../../api/types';
import { useLoaded } from '../../app/loading';
import { useWords } from '../../app/preferences';
import { go, href } from '../../app/routes';
import { SoundButton } from '../../board/feedback';
import { GameLayout, IdleControls } from '../../board/layout';
import { Players } from '../../board/panels';
import { isComputersTurn } from '../../board/state';
import { commentary, pendingText, StatusLine, title, urgentDetail } from '../../board/status';
import { gameTitle, playerName } from '../../i18n/describe';
import { Button, Dialog, LinkButton } from '../../ui/controls';
import { TopBar } from '../../ui/page';
import { addressesForOthers, ShareLinks } from '../../ui/share';
import { useByLinkWords } from './by-link-words';
import { Menu } from './menu';
import { type GameController, useGame } from './use-game';
import './by-link.css';

interface PartProps {
  readonly controller: GameController;
  readonly link: Link;
}

/**
 * Sends the link by the device's share sheet, or else shows it to be copied. The game is marked as
 * sent first, since a phone may close the page while its person is in another app.
 */
function useSending({ state: { game }, dispatch, fail }: GameController, link: Link) {
  const words = useWords();
  const own = useByLinkWords();
  const base = useLoaded(addressesForOthers).value?.[0];
  const [copying, setCopying] = useState<'how' | 'done' | null>(null);
  const busy = useRef(false);
  const route = { page: 'link', id: link.code ?? '' } as const;

  const mark = async (from: Game, sent: boolean) => {
    const marked = await api.change(from, { path: 'sent', sent });
    dispatch({ kind: 'arrived', game: marked });
    return marked;
  };

  /** A browser allows this only straight after a tap, so nothing is awaited before it. */
  async function handOver(): Promise<'shared' | 'cancelled' | 'how' | 'done'> {
    if (!base) return 'how';
    const url = base + href(route);
    const name = gameTitle(words, game.board.preset);
    const text = game.outcome
      ? own.send.ended(name)
      : own.send.message(name, playerName(words, game.seats, link.holder));
    try {
      if (typeof navigator.share === 'function') {
        await navigator.share({ text, url });
        return 'shared';
      }
      await navigator.clipboard.writeText(url);
      return 'done';
    } catch (failure) {
      return (failure as Error).name === 'AbortError' ? 'cancelled' : 'how';
    }
  }

  async function send() {
    if (busy.current) return;
    busy.current = true;
    try {
      const marking = link.stage === 'send' ? mark(game, true) : null;
      const [marked, result] = await Promise.all([marking, handOver()]);
      if (result === 'cancelled') await (marked && mark(marked, false));
      else if (result !== 'shared') setCopying(result);
    } catch (failure) {
      fail(failure);
    }
    busy.current = false;
  }

  const people = game.seats.filter(({ level, left }) => left || !level).length;
  const dialog = copying && link.code && (
    <Dialog title={own.copy.title} onClose={() => setCopying(null)}>
      <p>
        {own.copy[copying]} {people > 2 && own.copy.everyone}
      </p>
      <ShareLinks links={[{ label: own.copy.label, route }]} instead={<p>{own.copy.instead}</p>} />
    </Dialog>
  );
  return { send, dialog };
}

function Status({ controller, link }: PartProps) {
  const words = useWords();
  const own = useByLinkWords();
  const { state, computer, slow } = controller;
  const { seats, outcome, can_undo: canUndo } = state.game;
  const next = playerName(words, seats, link.holder);
  const stage = state.viewing === null && !outcome ? link.stage : 'play';
  let heading = title(words, state);
  let text = computer === 'thinking' ? commentary(words, state) : words.play[computer];
  if (stage === 'send') {
    heading = own.send.title;
    text = `${own.send.means(next)} ${canUndo ? own.send.undo : ''}`;
  } else if (stage === 'wait') {
    heading = words.byLink.waiting(next);
    text = seats[link.seat - 1]?.left ? own.resigned : own.wait;
  }
  const usual = { text: pendingText(words, state, false) ?? text ?? '' };
  return (
    <StatusLine
      controller={controller}
      title={heading}
      detail={slow ? { text: words.play.waiting } : (urgentDetail(words, state) ?? usual)}
      busy={slow || (isComputersTurn(state.game) && state.viewing === null)}
    />
  );
}

/** An offer of a draw, or a result that the others have yet to hear of. */
function News({ controller: { state, change }, link }: PartProps) {
  const words = useWords();
  const { draw, send } = useByLinkWords();
  const { seats, outcome } = state.game;
  const offer = (offering: boolean) => () => change({ path: 'offer', offering });
  const offered = draw.offered(link.offered_by.map((player) => playerName(words, seats, player)));
  const news = () => {
    if (outcome) return link.stage === 'send' && <p>{send.untold}</p>;
    if (link.is_offering) {
      return (
        <>
          <p>{draw.offering}</p>
          {link.can_offer && <Button onClick={offer(false)}>{draw.withdraw}</Button>}
        </>
      );
    }
    if (link.offered_by.length === 0) return null;
    if (!link.can_offer) return <p>{offered}</p>;
    return (
      <>
        <p>
          {offered} {draw.decline}
        </p>
        {link.can_accept ? (
          <Button onClick={() => change({ path: 'draw' })}>{draw.accept}</Button>
        ) : (
          <Button onClick={offer(true)}>{draw.agree}</Button>
        )}
      </>
    );
  };
  return (
    <div class="link-news" role="status">
      {news()}
    </div>
  );
}

/** In place of the controls when it is not this person's move. */
function NextSteps({ controller, link, send }: PartProps & { send: () => void }) {
  const words = useWords();
  const own = useByLinkWords();
  const { state, dispatch, fail } = controller;
  const { game } = state;
  const rematch = () =>
    api.rematch(game).then(({ id }) => go({ page: 'game', id: id ?? '' }), fail);
  if (state.viewing !== null) {
    return (
      <Button kind="primary" onClick={() => dispatch({ kind: 'view', ply: game.steps.length })}>
        {words.play.backToGame}
      </Button>
    );
  }
  if (link.stage === 'send') {
    return (
      <Button kind="primary" icon="upload" onClick={send}>
        {game.outcome ? own.send.result : own.send.to(playerName(words, game.seats, link.holder))}
      </Button>
    );
  }
  if (link.stage === 'wait') {
    return (
      <>
        <Button onClick={send}>{own.send.again}</Button>
        <LinkButton to={{ page: 'paste' }}>{words.byLink.paste}</LinkButton>
      </>
    );
  }
  return (
    <>
      <Button onClick={send}>{own.send.again}</Button>
      {game.steps.length > 0 && (
        <LinkButton to={{ page: 'review', source: wholeGame(game), saved: game.id ?? undefined }}>
          {words.play.review}
        </LinkButton>
      )}
      <Button kind="primary" onClick={rematch}>
        {words.play.rematch}
      </Button>
    </>
  );
}

export default function PlayingByLink({ loaded }: { loaded: Game }) {
  const words = useWords();
  const own = useByLinkWords();
  const controller = useGame(loaded);
  const { state, change } = controller;
  const { board, id, outcome, seats, can_undo: canUndo } = state.game;
  const link = state.game.link as Link;
  const { send, dialog } = useSending(controller, link);
  const menu = (onClose: () => void) => {
    const offer = () => {
      void change({ path: 'offer', offering: true });
      onClose();
    };
    return (
      <Menu controller={controller} onClose={onClose}>
        {link.can_offer && !link.is_offering && (
          <Button kind="quiet" icon="equal" onClick={offer}>
            {own.draw.offer}
          </Button>
        )}
        {!link.can_offer && !outcome && !seats[link.seat - 1]?.left && (
          <p class="soft">{own.onYourTurn}</p>
        )}
      </Menu>
    );
  };
  const top = (
    <>
      <TopBar title={gameTitle(words, board.preset)}>
        <SoundButton />
      </TopBar>
      <News controller={controller} link={link} />
    </>
  );
  const idleControls = (link.stage !== 'play' || state.viewing !== null) && (
    <IdleControls>
      <NextSteps controller={controller} link={link} send={send} />
    </IdleControls>
  );
  const undo = (
    <Button kind="quiet" icon="undo" off={!canUndo} onClick={() => change({ path: 'undo' })}>
      {words.play.undo}
    </Button>
  );
  return (
    <GameLayout
      controller={controller}
      kind="by-link"
      top={top}
      idleControls={idleControls}
      tools={undo}
      menu={menu}
      stored={id}
      onAnimating={controller.setAnimating}
    >
      <Players state={state} />
      <Status controller={controller} link={link} />
      {dialog}
    </GameLayout>
  );
}
