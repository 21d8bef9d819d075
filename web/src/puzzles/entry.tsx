import { useLoaded } from '../api/use-loaded';
import { type At, href } from '../routes';
import { Page, Title, Waiting } from '../ui/page';
import { puzzleApi } from './api';
import { PuzzleList } from './list';
import { PuzzleScreen } from './screen';
import { usePuzzleWords } from './words';
import './puzzles.css';

export default function Puzzles({ route }: At<'puzzles' | 'puzzle'>) {
  const own = usePuzzleWords();
  const loaded = useLoaded(puzzleApi.all);
  const all = loaded.value;
  if (!all) return <Waiting {...loaded} />;
  if (route.page === 'puzzles') return <PuzzleList all={all} reload={loaded.reload} />;
  const puzzle = all.puzzles.find(({ id }) => id === route.id);
  if (puzzle) return <PuzzleScreen all={all} puzzle={puzzle} />;
  return (
    <Page kind="narrow waiting">
      <Title>{own.missing}</Title>
      <a class="button primary" href={href({ page: 'puzzles' })}>
        {own.all}
      </a>
    </Page>
  );
}
