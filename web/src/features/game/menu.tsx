/** What is needed less often: analysing, sharing, resigning, agreeing a draw. */

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api, type Change } from '../../api/client';
import { sourceOf, wholeGame, withPlayers } from '../../api/game';
import { useLoaded } from '../../app/loading';
import { usePreferences, useWords } from '../../app/preferences';
import { PlaySettings } from '../../board/layout';
import { isPlayable, plyShown, type State } from '../../board/state';
import { playerName } from '../../i18n/describe';
import { Button, Dialog, DownloadButton, LinkButton } from '../../ui/controls';
import { Pictures } from '../../ui/pictures';
import { type LinkProps, ShareLinks } from '../../ui/share';
import type { GameController } from './use-game';

interface MenuProps {
  readonly controller: GameController;
  readonly onClose: () => void;
  /** What a game by link has in place of agreeing a draw. */
  readonly children?: ComponentChildren;
}

export function Menu({ controller, onClose, children }: MenuProps) {
  const { words } = usePreferences();
  const { play } = words;
  const { id, seats, outcome, board, link } = controller.state.game;
  const { viewing } = controller.state;
  const [page, setPage] = useState<'more' | 'share' | 'picture' | 'resign' | 'draw'>('more');
  const people = seats.flatMap((seat, index) =>
    seat.level || (link && !seat.you) ? [] : [index + 1],
  );
  const canEnd = isPlayable(controller.state.game) && !outcome && people.length > 0;
  const source = sourceOf(controller.state.game, plyShown(controller.state));
  const named = id ? withPlayers(controller.state.game, plyShown(controller.state)) : source;
  const whole = wholeGame(controller.state.game);
  // From an earlier position, the rest of the game comes along as the main line.
  const lines = viewing === null ? undefined : sourceOf(controller.state.game).moves?.join(' ');
  const make = (change: Change) => () => {
    void controller.change(change);
    onClose();
  };
  const cancel = <Button onClick={onClose}>{words.cancel}</Button>;
  return (
    <Dialog key={page} title={page === 'resign' ? play.resignAsk : play[page]} onClose={onClose}>
      {page === 'share' && <Share state={controller.state} />}
      {page === 'picture' && (
        <Pictures
          position={viewing === null ? whole : { ...source, seats: whole.seats }}
          game={whole}
        />
      )}
      {page === 'draw' && (
        <>
          <p>{play.drawAsk}</p>
          <div class="row end">
            {cancel}
            <Button kind="primary" onClick={make({ path: 'draw' })}>
              {play.draw}
            </Button>
          </div>
        </>
      )}
      {page === 'resign' && (
        <>
          {seats.length > 2 && <p>{play.resignTakeOver}</p>}
          <div class="row end">
            {cancel}
            {people.map((player) => (
              <Button key={player} kind="danger" onClick={make({ path: 'resign', player })}>
                {people.length > 1 ? play.resignAs(playerName(words, seats, player)) : play.resign}
              </Button>
            ))}
          </div>
        </>
      )}
      {page === 'more' && (
        <div class="menu">
          <LinkButton kind="quiet" icon="book" to={{ page: 'rules', game: board.game }}>
            {words.rules}
          </LinkButton>
          <LinkButton
            kind="quiet"
            icon="analyse"
            to={{ page: 'analyse', source: named, lines, saved: id ?? undefined }}
          >
            {play.analyse}
          </LinkButton>
          <LinkButton kind="quiet" icon="edit" to={{ page: 'edit', source }}>
            {play.edit}
          </LinkButton>
          {/* A link that is only to look at would be taken for the one that carries a move. */}
          {(!link || link.stage === 'over') && (
            <Button kind="quiet" icon="link" onClick={() => setPage('share')}>
              {play.share}
            </Button>
          )}
          <Button kind="quiet" icon="picture" onClick={() => setPage('picture')}>
            {play.picture}
          </Button>
          {id && (
            <DownloadButton kind="quiet" path={api.recordPath(id)}>
              {play.download}
            </DownloadButton>
          )}
          {children}
          {canEnd && !link && (
            <Button kind="quiet" icon="equal" onClick={() => setPage('draw')}>
              {play.draw}
            </Button>
          )}
          {canEnd && (
            <Button kind="quiet" icon="flag" onClick={() => setPage('resign')}>
              {play.resign}
            </Button>
          )}
          <LinkButton kind="quiet" icon="plus" to={{ page: 'new', source: { game: board.preset } }}>
            {play.newGame}
          </LinkButton>
          <LinkButton kind="quiet" icon="list" to={{ page: 'games' }}>
            {words.library.title}
          </LinkButton>
          <PlaySettings />
        </div>
      )}
    </Dialog>
  );
}

function Share({ state }: { state: State }) {
  const { play } = useWords();
  const { game } = state;
  const position = useLoaded(() => api.look(sourceOf(game, plyShown(state)))).value?.now.position;
  const links: LinkProps[] = [
    {
      label: play.shareGame,
      route: { page: 'look', source: { ...wholeGame(game), seats: undefined } },
    },
  ];
  if (position) {
    const source = { ...sourceOf(game, 0), position };
    links.push({ label: play.sharePosition, route: { page: 'look', source } });
  }
  const record = game.id && (
    <>
      <p>{play.shareRecord}</p>
      <DownloadButton path={api.recordPath(game.id)}>{play.download}</DownloadButton>
    </>
  );
  return (
    <>
      <ShareLinks links={links} instead={record} />
      <p class="soft">{play.shareNote}</p>
    </>
  );
}
