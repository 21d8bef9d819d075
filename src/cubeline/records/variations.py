"""A game's side lines: their one arrangement, and keeping them in place as the game changes.

Nothing here knows the rules. The reader plays a line through before it becomes a ``Variation``.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from cubeline.errors import NotationError
from cubeline.i18n import Text

#: A game's side lines, and their moves in all, each line's counted from where it leaves the game.
MAX_VARIATIONS, MAX_VARIATION_MOVES = 500, 20_000

#: Past so many moves as they are written, a reader stops. Arranging them merges only a few.
MAX_WRITTEN_MOVES = 2 * MAX_VARIATION_MOVES + MAX_VARIATIONS

TOO_MANY_VARIATIONS = Text(
    "a game has at most {lines} side lines, of {moves:,} moves in all; delete some",
    lines=MAX_VARIATIONS,
    moves=MAX_VARIATION_MOVES,
)


class Variation(NamedTuple):
    """A side line: *moves* that are tried after the first *ply* moves of a game."""

    ply: int
    moves: tuple[str, ...]
    #: As in a record, by the number of moves before each, those of the game included.
    comments: Mapping[int, str] = {}


@dataclass(slots=True)
class Node:
    """A position in the tree of side lines. The first of its *children* carries its line on."""

    comment: str = ""
    children: dict[str, "Node"] = field(default_factory=dict)


class Annotations(NamedTuple):
    """The *comments* on a game with these *moves*, and its side lines."""

    moves: Sequence[str]
    comments: dict[int, str]
    variations: tuple[Variation, ...]

    def trees(self) -> tuple[dict[int, str], dict[int, Node]]:
        """The comments on the game's own moves, and what branches off after so many of them."""
        comments, roots = dict(self.comments), dict[int, Node]()
        for line in self.variations:
            node = None
            for ply, move in enumerate(line.moves, start=line.ply):
                said = line.comments.get(ply + 1, "")
                if node is None and ply < len(self.moves) and move == self.moves[ply]:
                    if said:
                        comments[ply + 1] = join_comments(comments.get(ply + 1, ""), said)
                    continue
                node = (node or roots.setdefault(ply, Node())).children.setdefault(move, Node())
                node.comment = join_comments(node.comment, said)
        return comments, roots

    def arranged(self) -> Self:
        """With each line leaving the game at its first move, and none the beginning of another.

        They are in the order of the tree, and a comment is with the first line that passes it.

        >>> tried = Variation(0, ("r1", "b3"), {1: "a corner"}), Variation(1, ("b3", "U"))
        >>> Annotations(["r1"], {}, tried).arranged()[1:]
        ({1: 'a corner'}, (Variation(ply=1, moves=('b3', 'U'), comments={}),))
        """
        comments, roots = self.trees()
        lines = (line for ply in sorted(roots) for line in _lines(ply, roots[ply]))
        return type(self)(self.moves, comments, tuple(lines))

    def moved_to(self, moves: Sequence[str]) -> Self:
        """The same for a game with other *moves*. Annotated moves that it lacks become a line."""
        own = self.moves
        kept = shared_moves(own, moves)
        comments = {ply: said for ply, said in self.comments.items() if ply <= kept}
        later = {ply: said for ply, said in self.comments.items() if ply > kept}
        lines = [Variation(kept, tuple(own[kept : max(later)]), later)] if later else []
        # Those that left the game last come first, so the moves that were played lead the tree.
        for line in sorted(self.variations, key=lambda line: -line.ply):
            ply = min(line.ply, kept)
            lines.append(Variation(ply, (*own[ply : line.ply], *line.moves), line.comments))
        return type(self)(moves, comments, tuple(lines)).arranged()

    def with_those_of(self, other: Self) -> Self:
        """With what *other* has too, which is about a game from the same start."""
        _, added, lines = other.moved_to(self.moves)
        comments = self.comments | {
            ply: join_comments(self.comments.get(ply, ""), said) for ply, said in added.items()
        }
        return type(self)(self.moves, comments, self.variations + lines).arranged()


def shared_moves(one: Sequence[str], other: Sequence[str]) -> int:
    """How many moves two lines begin with in common."""
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def join_comments(one: str, other: str) -> str:
    """Two comments on one move, with nothing said twice."""
    if other in one:
        return one
    if one in other:
        return other
    said = set(one.split("\n"))
    return "\n".join([one, *(line for line in other.split("\n") if line not in said)])


def check_variations(variations: Iterable[Variation]) -> None:
    """Refuse more side lines than a record may hold."""
    lengths = [len(line.moves) for line in variations]
    if len(lengths) > MAX_VARIATIONS or sum(lengths) > MAX_VARIATION_MOVES:
        raise NotationError(TOO_MANY_VARIATIONS)


def _lines(ply: int, root: Node) -> Iterator[Variation]:
    path, comments = list[str](), dict[int, str]()
    waiting = [(0, *child) for child in reversed(root.children.items())]
    while waiting:
        depth, move, node = waiting.pop()
        path[depth:] = [move]
        if node.comment:
            comments[ply + depth + 1] = node.comment
        waiting += [(depth + 1, *child) for child in reversed(node.children.items())]
        if not node.children:
            yield Variation(ply, tuple(path), comments)
            comments = {}
