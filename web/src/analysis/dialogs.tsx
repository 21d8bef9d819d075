/** Where to go from an analysis: another game, a real one, the editor, or a friend. */
import { useState } from 'preact/hooks';
import type { Game } from '../api/types';
import { Link } from '../game/share';
import { gameTitle } from '../i18n/describe';
import { useWords } from '../preferences';
import { range } from '../range';
import { href, type Route } from '../routes';
import { COVERS } from '../screens/covers';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Icon, type IconName } from '../ui/icon';
import type { Walk } from './use-tree';
import { useOwnWords } from './words';

interface Props {
  readonly game: Game;
  readonly onClose: () => void;
}

export function OtherGame({ game, onClose }: Props) {
  const [words, own] = [useWords(), useOwnWords()];
  const [players, setPlayers] = useState(game.seats.length);
  const named = (preset: string) => (players === 2 ? preset : `${preset}:players=${players}`);
  return (
    <Dialog title={own.chooseGame} onClose={onClose}>
      <label class="spread">
        {words.setup.players}
        <select value={players} onChange={(event) => setPlayers(Number(event.currentTarget.value))}>
          {range(5).map((n) => (
            <option key={n}>{n + 2}</option>
          ))}
        </select>
      </label>
      <div class="presets">
        {Object.keys(COVERS).map((preset) => (
          <a
            key={preset}
            class="button"
            href={href({ page: 'analyse', source: { game: named(preset) } })}
            onClick={onClose}
          >
            {gameTitle(words, preset)}
          </a>
        ))}
      </div>
    </Dialog>
  );
}

export function More({ game, walk, onClose }: Props & { walk: Walk }) {
  const [words, own] = [useWords(), useOwnWords()];
  const { source, sideLine } = walk;
  const moved = source.moves.length > 0;
  const ways: [IconName, string, Route | false][] = [
    ['next', words.play.playOn, !game.outcome && { page: 'new', source }],
    ['edit', words.play.edit, { page: 'edit', source }],
    ['chart', words.play.review, moved && { page: 'review', source }],
    ['book', words.rules, { page: 'rules', game: game.board.game }],
  ];
  const action = (icon: IconName, name: string, act: () => void) => (
    <Button
      kind="quiet"
      icon={icon}
      onClick={() => {
        act();
        onClose();
      }}
    >
      {name}
    </Button>
  );
  return (
    <Dialog title={words.play.more} onClose={onClose}>
      <div class="menu">
        {ways.map(
          ([icon, name, route]) =>
            route && (
              <a key={icon} class="button quiet" href={href(route)}>
                <Icon name={icon} />
                {name}
              </a>
            ),
        )}
        {sideLine && action('list', own.promote, sideLine.promote)}
        {moved && action('bin', own.prune, walk.prune)}
      </div>
      <Link label={own.link} route={walk.here} />
    </Dialog>
  );
}
