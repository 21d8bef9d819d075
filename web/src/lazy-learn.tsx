/**
 * The pages for learning. Each is the default export of `entry.tsx` in its folder, takes `At<…>`
 * as its props, and loads with its own words and styles.
 */
import type { ComponentType } from 'preact';
import { reload, useScript } from './lazy';
import type { LearnRoute } from './routes';
import { Waiting } from './ui/page';

const FOLDERS: Record<LearnRoute['page'], string> = {
  edit: 'editor',
  lesson: 'lessons',
  analyse: 'analysis',
  review: 'review',
  puzzles: 'puzzles',
  puzzle: 'puzzles',
};

const ENTRIES = import.meta.glob<{ default: ComponentType<{ route: LearnRoute }> }>(
  './*/entry.tsx',
);

export function LearnScreen({ route }: { route: LearnRoute }) {
  const { value, problem } = useScript(
    () => ENTRIES[`./${FOLDERS[route.page]}/entry.tsx`]?.() ?? Promise.reject(),
  );
  return value ? <value.default route={route} /> : <Waiting problem={problem} reload={reload} />;
}
