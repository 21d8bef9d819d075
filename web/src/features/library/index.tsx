/** My games: the saved games and scores, with import, export and deletion. */

import { useState } from 'preact/hooks';
import { api } from '../../api/client';
import type { Library, Summary } from '../../api/types';
import { reload, useScript } from '../../app/lazy';
import { useLoaded } from '../../app/loading';
import { usePreferences, useWords } from '../../app/preferences';
import { href } from '../../app/routes';
import { gameTitle, levelName } from '../../i18n/describe';
import { Button, ConfirmDialog, Dialog, ErrorMessage, LinkButton } from '../../ui/controls';
import { GameLink, MyRooms, when } from '../../ui/game-list';
import { Icon } from '../../ui/icon';
import { LoadingScreen, Page, Title } from '../../ui/page';
import { useProfileWords } from '../../ui/profiles';

interface TransferProps {
  readonly way: 'import' | 'export';
  readonly hasGames: boolean;
  readonly onClose: () => void;
  readonly onLate: (problems: readonly string[]) => void;
}

function Transfer({ way, hasGames, onClose, onLate }: TransferProps) {
  const words = useWords();
  const { value: dialogs, problem } = useScript(() => import('./transfer'));
  if (problem) {
    return (
      <Dialog title={words.library[way]} onClose={onClose}>
        <p class="problem">{problem}</p>
        <Button onClick={reload}>{words.retry}</Button>
      </Dialog>
    );
  }
  if (!dialogs) return null;
  return way === 'import' ? (
    <dialogs.ImportDialog onClose={onClose} onLate={onLate} />
  ) : (
    <dialogs.ExportDialog hasGames={hasGames} onClose={onClose} />
  );
}

const PAGE = 30;

async function loadPages(pages: number): Promise<Library> {
  const library = await api.library(0, PAGE);
  for (let page = 1; page < pages; page++) {
    library.games.push(...(await api.library(page * PAGE, PAGE)).games);
  }
  return library;
}

function Scores({ scores }: Pick<Library, 'scores'>) {
  const words = useWords();
  const { library } = words;
  const played = scores.filter((score) => score.wins + score.draws + score.losses > 0);
  if (played.length === 0) return null;
  return (
    <div class="card">
      <table class="scores">
        <caption>{library.scores}</caption>
        <thead>
          <tr>
            {[library.level, library.wins, library.draws, library.losses].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {played.map((score) => (
            <tr key={score.level}>
              <th scope="row">{levelName(words, score.level)}</th>
              <td>{score.wins}</td>
              <td>{score.draws}</td>
              <td>{score.losses}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="soft scores-note">{library.scoresNote}</p>
    </div>
  );
}

export function LibraryScreen() {
  const { words, language } = usePreferences();
  const players = useProfileWords();
  const [pages, setPages] = useState(1);
  const [dialog, setDialog] = useState<TransferProps['way'] | Summary | null>(null);
  const [lateProblems, setLateProblems] = useState<readonly string[]>([]);
  const loaded = useLoaded(() => loadPages(pages), String(pages));
  if (!loaded.value) return <LoadingScreen {...loaded} />;
  const { games, scores, total } = loaded.value;
  const close = () => {
    setDialog(null);
    setLateProblems([]);
    loaded.reload();
  };
  const endLate = (problems: readonly string[]) => {
    setLateProblems(problems);
    loaded.reload();
  };
  return (
    <Page kind="narrow">
      <div class="spread library-head">
        <Title>{words.library.title}</Title>
        <LinkButton icon="link" to={{ page: 'paste' }}>
          {words.byLink.paste}
        </LinkButton>
        <div class="row">
          <Button icon="upload" onClick={() => setDialog('import')}>
            {words.library.import}
          </Button>
          <Button icon="download" onClick={() => setDialog('export')}>
            {words.library.export}
          </Button>
        </div>
      </div>
      {lateProblems.map((problem) => (
        <ErrorMessage key={problem}>{problem}</ErrorMessage>
      ))}
      <MyRooms all onClosed={loaded.reload} />
      <a class="friends" href={href({ page: 'players' })}>
        <Icon name="chart" />
        <div>
          <strong>{players.title}</strong>
          <p>{players.blurb}</p>
        </div>
        <Icon name="next" />
      </a>
      <Scores scores={scores} />
      {total === 0 ? (
        <div class="card empty">
          <p>{words.library.none}</p>
          <LinkButton kind="primary" to={{ page: 'home' }}>
            {words.play.newGame}
          </LinkButton>
        </div>
      ) : (
        <ul class="card list">
          {games.map((game) => (
            <li key={game.id} class="saved">
              <GameLink game={game} />
              <Button
                kind="quiet"
                icon="bin"
                label={words.library.remove(
                  `${gameTitle(words, game.board.preset)}, ${when(game.updated, language)}`,
                )}
                onClick={() => setDialog(game)}
              />
            </li>
          ))}
        </ul>
      )}
      {games.length < total && (
        <Button onClick={() => setPages(pages + 1)}>{words.library.showMore}</Button>
      )}
      {typeof dialog === 'string' ? (
        <Transfer way={dialog} hasGames={total > 0} onClose={close} onLate={endLate} />
      ) : (
        dialog && (
          <ConfirmDialog
            title={words.library.removeAsk}
            confirm={words.library.removeYes}
            action={() => api.remove(dialog.id)}
            onClose={close}
          >
            <div class="saved" inert>
              <GameLink game={dialog} />
            </div>
          </ConfirmDialog>
        )
      )}
    </Page>
  );
}
