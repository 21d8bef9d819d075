/** The moves tried so far, kept as the whole lines that they make. The first is the main line. */

export type Path = readonly string[];

export interface Tree {
  /** None is the beginning of another. */
  readonly lines: readonly Path[];
  /** The moves that lead to the position on show. */
  readonly at: Path;
}

/** Past this many, a new line takes the place of the oldest side line. */
export const MOST_LINES = 100;

/** How many moves two paths begin with in common. */
export function shared(one: Path, other: Path): number {
  const differs = one.findIndex((move, ply) => move !== other[ply]);
  return differs < 0 ? one.length : differs;
}

const passes = (line: Path, path: Path) => shared(path, line) === path.length;

function withLine(lines: readonly Path[], path: Path): readonly Path[] {
  if (lines.some((line) => passes(line, path))) return lines;
  const extended = lines.findIndex((line) => passes(path, line));
  if (extended >= 0) return lines.with(extended, path);
  return [...(lines.length < MOST_LINES ? lines : lines.toSpliced(1, 1)), path];
}

/** Add `path` if it is new, and show the position after so many of its moves. */
export function goTo({ lines }: Tree, path: Path, plies = path.length): Tree {
  return { lines: withLine(lines, path), at: path.slice(0, plies) };
}

/** The line that stepping on follows: `preferred` if it passes here, or else the first that does. */
export function lineAhead({ lines, at }: Tree, preferred: Path = []): Path {
  const through = (path: Path) => lines.find((line) => passes(line, path));
  return (passes(preferred, at) && through(preferred)) || (through(at) ?? at);
}

/** Where the position on show left the main line, if it did. */
export function departure({ lines: [main = []], at }: Tree): Path | null {
  return passes(main, at) ? null : at.slice(0, shared(at, main));
}

export function promote(tree: Tree, preferred?: Path): Tree {
  const line = lineAhead(tree, preferred);
  return { ...tree, lines: [line, ...tree.lines.filter((other) => other !== line)] };
}

/** Forget the last move made, and all that follows it. */
export function prune({ lines, at }: Tree): Tree {
  const kept = lines.filter((line) => !passes(line, at));
  const before = at.slice(0, -1);
  const main = kept.findIndex((line) => passes(line, before));
  // If the main line was cut, what is left of it still comes first.
  if (lines[0] && passes(lines[0], at)) {
    return { lines: [kept[main] ?? before, ...kept.filter((_, n) => n !== main)], at: before };
  }
  return { lines: withLine(kept, before), at: before };
}

/**
 * The lines for an address, such as `r1 b3 U,1 g5`. A number is how many moves a line shares with
 * the one before. There is nothing to write if `at` says it all.
 */
export function write({ lines, at }: Tree): string | undefined {
  if (lines.every((line) => passes(at, line))) return undefined;
  const spell = (line: Path, n: number) => {
    const common = shared(line, lines[n - 1] ?? []);
    return [...(common ? [common] : []), ...line.slice(common)].join(' ');
  };
  return lines.map(spell).join(',');
}

export function read(text = '', at: Path = []): Tree {
  let lines: readonly Path[] = [];
  let last: Path = [];
  for (const part of text.split(',', MOST_LINES)) {
    const words = part.split(' ').filter(Boolean);
    const common = /^\d+$/.test(words[0] ?? '') ? Number(words.shift()) : 0;
    last = [...last.slice(0, common), ...words];
    lines = withLine(lines, last);
  }
  return goTo({ lines, at }, at);
}
