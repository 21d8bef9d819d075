/** The analysis board: any position, with the value of each move, and a tree of moves tried. */
import type { At } from '../routes';
import { useStudy } from '../study/use-study';
import { Waiting } from '../ui/page';
import { Screen } from './screen';
import { useTree } from './use-tree';
import './analysis.css';

export default function AnalysisBoard({ route }: At<'analyse'>) {
  const walk = useTree(route);
  const study = useStudy(walk.source, { onMove: ({ move }) => walk.play(move) });
  return study.state ? <Screen study={study} walk={walk} /> : <Waiting {...study} />;
}
