/** A room's game, on the same screen as any other. */

import { useState } from 'preact/hooks';
import { api } from '../../api/client';
import { wholeGame, withPlayers } from '../../api/game';
import { explain } from '../../app/loading';
import { usePreferences, useWords } from '../../app/preferences';
import { go, href, type Route } from '../../app/routes';
import { SoundButton } from '../../board/feedback';
import { GameLayout, HintButton, IdleControls, PlaySettings, useHint } from '../../board/layout';
import { Players } from '../../board/panels';
import { type BoardController, type Intent, plyShown, respond } from '../../board/state';
import {
  commentary,
  type Detail,
  pendingText,
  StatusLine,
  title,
  urgentDetail,
} from '../../board/status';
import { departures, gameTitle, playerName } from '../../i18n/describe';
import type { Words } from '../../i18n/en';
import { Button, Dialog, LinkButton } from '../../ui/controls';
import { CloseRoomDialog } from '../../ui/game-list';
import { Icon, type IconName } from '../../ui/icon';
import { TopBar } from '../../ui/page';
import { type ProposalKind, type Request, roomApi } from './api';
import type { RoomProps } from './client';
import { Invite, PlayerMarks, Watchers } from './people';
import { Claims, Prompts, useReplaceable } from './prompts';
import { actingSeat, isOwnTurn, useLasting } from './state';
import { type RoomWords, useRoomWords } from './words';

/** A move that is taken as quickly as this needs no word about being sent. */
const SLOW_MS = 600;

/** What there is to say about the player who is to move, or else about the last move. */
function remark(words: Words, { play }: RoomWords, roomState: RoomProps['roomState']): string {
  const { room, gameState, clock } = roomState;
  const { now, seats, steps } = gameState.game;
  const mover = room.seats[now.to_move - 1];
  const name = playerName(words, seats, now.to_move);
  const said = commentary(words, gameState);
  const hasJustLeft = departures(words, seats, steps.length - seats.length).length > 0;
  if (gameState.viewing !== null || hasJustLeft) return said ?? '';
  if (mover?.away && now.to_move !== room.you) return play.standsIn(name);
  if (mover?.gone_ms != null && !mover.level) return play.gone(name);
  const untimed = clock && !clock.running && !mover?.level && room.phase === 'playing';
  return untimed && !isOwnTurn(room, gameState.game) ? play.untimed : (said ?? '');
}

/** In place of the controls: looking back, after the end, or for a watcher. */
function RoomNextSteps({
  client,
  roomState: { room, gameState },
  onRematch,
}: RoomProps & { onRematch: () => void }) {
  const words = useWords();
  const { game, viewing } = gameState;
  const back = () =>
    client.dispatch({ kind: 'game', intent: { kind: 'view', ply: game.steps.length } });
  const { proposal, you } = room;
  // While a prompt asks, its answer is the one to stand out. This button stays, and agrees too.
  const isAsked = proposal?.waiting_for.includes(you ?? 0);
  const hasAgreed = Boolean(proposal && !proposal.declined_by && !isAsked);
  return (
    <IdleControls>
      {viewing !== null && (
        <Button kind="primary" onClick={back}>
          {words.play.backToGame}
        </Button>
      )}
      {game.outcome && game.steps.length > 0 && (
        <LinkButton to={{ page: 'review', source: wholeGame(game) }}>
          {words.play.review}
        </LinkButton>
      )}
      {game.outcome && viewing === null && actingSeat(room) && (
        <Button kind={isAsked ? '' : 'primary'} off={hasAgreed} onClick={onRematch}>
          {words.play.rematch}
        </Button>
      )}
    </IdleControls>
  );
}

export function RoomGame({ client, roomState, lost }: RoomProps & { lost: boolean }) {
  const { words, confirmMoves } = usePreferences();
  const own = useRoomWords();
  const { room, gameState: state, pending } = roomState;
  const { game, viewing } = state;
  const dispatch = (intent: Intent) => client.dispatch({ kind: 'game', intent });
  const fail = (failure: unknown) =>
    dispatch({ kind: 'notice', notice: { text: explain(failure, words) } });
  const sayWhyNot = (move: string | null) =>
    api.look(wholeGame(game)).then(({ options }) => {
      const refusal = options.find((option) => option.move === move)?.refusal;
      if (!refusal || client.roomState.gameState?.game.revision !== game.revision) return;
      dispatch({ kind: 'notice', notice: { ...refusal, text: refusal.reason } });
    }, fail);
  const controller: BoardController = {
    state,
    dispatch,
    onBoard(intent) {
      const next = respond(client.roomState.gameState ?? state, intent, confirmMoves);
      if (next?.kind === 'move') client.move(next.step);
      else if (next?.kind === 'notice' && next.notice?.text === '') void sayWhyNot(intent.move);
      else if (next) dispatch(next);
    },
  };
  const hint = useHint(
    controller,
    (signal) => roomApi.hint(client.id, game.revision, signal),
    fail,
  );
  const slow = useLasting(Boolean(pending), SLOW_MS);
  const propose = (wish: ProposalKind) => () =>
    client.send({ type: 'propose', revision: game.revision, wish });

  const thinking = !game.outcome && Boolean(room.seats[game.now.to_move - 1]?.level);
  const mover = room.seats[game.now.to_move - 1]?.away
    ? words.left.standIn(playerName(words, game.seats, game.now.to_move))
    : playerName(words, game.seats, game.now.to_move);
  const standing = thinking
    ? words.play.thinking(mover)
    : title(words, { ...state, viewing: null });
  const heading = lost ? own.connection.lost : viewing === null ? standing : title(words, state);
  const wanted =
    room.proposal?.waiting_for.includes(room.you ?? 0) || room.claims.some(({ own }) => !own);
  const urgent = wanted ? own.answer.wanted : isOwnTurn(room, game) && words.play.yourTurn;

  function detail(): Detail {
    if (lost && pending) return { text: own.connection.held, warn: true };
    if (slow) return { text: own.connection.sending };
    const text = pendingText(words, state, hint.hinting);
    return (
      urgentDetail(words, state) ?? {
        text: text ?? (lost ? own.connection.safe : remark(words, own, roomState)),
      }
    );
  }

  const mayTakeBack =
    !game.outcome && game.steps.some((step) => step.player === actingSeat(room)) && !pending;
  const tools = room.you && (
    <>
      <Button kind="quiet" icon="undo" off={!mayTakeBack} onClick={propose('take-back')}>
        {own.play.takeBack}
      </Button>
      {room.aids && <HintButton controller={{ state, ...hint }} />}
    </>
  );
  const idleControls =
    game.outcome || viewing !== null ? (
      <RoomNextSteps client={client} roomState={roomState} onRematch={propose('rematch')} />
    ) : (
      !room.you && (
        <p class="controls watching">
          <Icon name="eye" />
          {own.play.watching}
        </p>
      )
    );
  return (
    <GameLayout
      controller={controller}
      kind={`room ${lost ? 'lost' : ''}`}
      top={
        <TopBar
          title={gameTitle(words, game.board.preset)}
          news={lost ? own.connection.lost : urgent ? `● ${urgent}` : standing}
        >
          {room.aids && <span class="tag live">{own.aidsOn}</span>}
          <Watchers count={room.watchers} />
          <SoundButton kind="roomy" />
        </TopBar>
      }
      idleControls={idleControls}
      tools={tools}
      menu={(onClose) => <Menu client={client} roomState={roomState} onClose={onClose} />}
      stored={room.saved}
      room={{ id: client.id, aids: room.aids || Boolean(game.outcome) }}
      unsettled={pending?.step}
    >
      <Players
        state={state}
        mark={(player) => <PlayerMarks roomState={roomState} player={player} />}
      />
      <StatusLine
        controller={controller}
        title={heading}
        detail={detail()}
        busy={lost || (thinking && viewing === null)}
      />
      <Prompts client={client} roomState={roomState}>
        <Claims client={client} roomState={roomState} />
      </Prompts>
    </GameLayout>
  );
}

// What is needed less often in a room. Nothing here helps with the position unless that is agreed.

function Menu({ client, roomState, onClose }: RoomProps & { onClose: () => void }) {
  const words = useWords();
  const { play, propose, invite } = useRoomWords();
  const { room, gameState } = roomState;
  const { revision, board, seats, outcome } = gameState.game;
  const [page, setPage] = useState<'more' | 'invite' | 'resign' | 'close'>('more');
  const replaceable = useReplaceable(roomState);
  const source = withPlayers(gameState.game, plyShown(gameState));
  const other = room.aids ? 'no-aids' : 'aids';
  const send = (request: Request) => () => {
    client.send(request);
    onClose();
  };
  const item = (icon: IconName, text: string, onClick: () => void) => (
    <Button key={text} kind="quiet" icon={icon} onClick={onClick}>
      {text}
    </Button>
  );
  const link = (icon: IconName, text: string, route: Route, apart = false) => (
    <a class="button quiet" href={href(route)} target={apart ? '_blank' : undefined}>
      <Icon name={icon} />
      {text}
      {apart && <small class="soft">{play.newTab}</small>}
    </a>
  );

  if (page === 'close') {
    return (
      <CloseRoomDialog id={client.id} onCancel={onClose} onClosed={() => go({ page: 'home' })} />
    );
  }
  const title = { more: words.play.more, invite: invite.menu, resign: words.play.resignAsk }[page];
  return (
    <Dialog key={page} title={title} onClose={onClose}>
      {page === 'invite' && (
        <>
          <Invite id={client.id} connected={roomState.connected} />
          <p class="soft">{invite.rejoin}</p>
        </>
      )}
      {page === 'resign' && (
        <>
          {seats.length > 2 && <p>{words.play.resignTakeOver}</p>}
          <div class="row end">
            <Button onClick={onClose}>{words.cancel}</Button>
            <Button kind="danger" onClick={send({ type: 'resign', revision })}>
              {words.play.resign}
            </Button>
          </div>
        </>
      )}
      {page === 'more' && (
        <div class="menu">
          {link('book', words.rules, { page: 'rules', game: board.game })}
          {item('link', invite.menu, () => setPage('invite'))}
          {(room.aids || outcome) &&
            link('analyse', words.play.analyse, { page: 'analyse', source }, !outcome)}
          {room.saved && link('list', play.saved, { page: 'game', id: room.saved })}
          {!outcome &&
            replaceable.map((seat) =>
              item(
                'computer',
                play.standIn(playerName(words, seats, seat)),
                send({ type: 'stand-in', seat }),
              ),
            )}
          {!outcome && actingSeat(room) && (
            <>
              {item('hint', propose[other], send({ type: 'propose', revision, wish: other }))}
              {item('equal', propose.draw, send({ type: 'propose', revision, wish: 'draw' }))}
              {item('computer', play.leave, send({ type: 'leave' }))}
              {item('flag', words.play.resign, () => setPage('resign'))}
            </>
          )}
          {room.host && item('close', words.friends.close, () => setPage('close'))}
          <PlaySettings playing={Boolean(room.you)} aids={room.aids} />
        </div>
      )}
    </Dialog>
  );
}
