"""Sheets of puzzles to print, with all that is needed to set each one up on the real toy."""

from pydantic import Field

from cubeline import puzzles
from cubeline.app.user import User
from cubeline.app.views import View
from cubeline.i18n import Text, listed, quoted, sentence
from cubeline.pictures import scenes
from cubeline.puzzles import Puzzle
from cubeline.rules import Move, Position
from cubeline.rules.cage import frame
from cubeline.rules.wording import describe_move
from cubeline.storage.database import MissingError

#: The puzzles that fit on a page of A4 or Letter.
PER_SHEET = 6


class KeyView(View):
    """A kind of piece, as the diagram has it."""

    picture: str = Field(description="SVG.")
    name: str = Field(description="Its colour in the cage. Otherwise empty.")


class PrintedPuzzleView(View):
    """A puzzle and its answer, in words."""

    id: str
    grade: int
    task: str
    diagram: str = Field(description="SVG in black and white. The solver's pieces are black.")
    own: list[KeyView]
    theirs: list[KeyView]
    barred: str = Field(description="The moves that the last one rules out. Empty if none.")
    line: list[str] = Field(description="Each move of one solution, replies included.")
    remarks: str


class SheetView(View):
    """One of the `sheets` that a choice of puzzles fills."""

    games: list[str] = Field(description="Every game that has puzzles.")
    sheets: int
    setup: str = Field(description="How to read the diagrams.")
    puzzles: list[PrintedPuzzleView]


def sheet(user: User, game: str, grade: int | None, number: int) -> SheetView:
    """Sheet *number*, from 1. Each runs from easier to harder, and no puzzle is on two."""
    everything = puzzles.shipped().values()
    chosen = [p for p in everything if p.position.rules.name == game and grade in (None, p.grade)]
    chosen.sort(key=lambda puzzle: (puzzle.moves, puzzle.id))
    sheets = -(-len(chosen) // PER_SHEET)
    if not 1 <= number <= sheets:
        raise MissingError(
            Text("there is no sheet {n} of these puzzles for {game}", n=number, game=quoted(game))
        )
    return SheetView(
        games=sorted({puzzle.position.rules.name for puzzle in everything}),
        sheets=sheets,
        setup=sentence(_setup(chosen[0].position), user.language),
        puzzles=[_printed(puzzle, user.language) for puzzle in chosen[number - 1 :: sheets]],
    )


def _setup(position: Position) -> Text:
    if position.rules.family == "cage":
        return Text(
            "each square is a side of the cage, as you see it when you face it. Fill each numbered "
            "slot from the bottom; a corner slot shows on two sides. Twists go left or right as "
            "you see them from the front, and in a flip the front stays the front"
        )
    if position.rules.gravity:
        return Text(
            "each square is a row of pegs, seen from the front. Fill each peg from the bottom"
        )
    return Text("each square is a level, seen from above, with the front at the bottom")


def _printed(puzzle: Puzzle, language: str) -> PrintedPuzzleView:
    position, solution = puzzle.position, puzzle.solution()
    keys: dict[bool, list[KeyView]] = {True: [], False: []}
    for kind, owner in position.rules.owners.items():
        name = frame.COLOURS[kind].render(language) if kind in frame.COLOURS else ""
        picture = scenes.token(position, kind).svg()
        keys[owner == position.to_move].append(KeyView(picture=picture, name=name))
    barred = [_told(move) for move in position.barred_moves()]
    ban = barred and sentence(Text("not allowed now: {moves}", moves=listed(barred)), language)
    return PrintedPuzzleView(
        id=puzzle.id,
        grade=puzzle.grade,
        task=sentence(_task(puzzle), language),
        diagram=scenes.diagram(position, language).svg(),
        own=keys[True],
        theirs=keys[False],
        barred=ban or "",
        line=[_told(move).render(language) for move in solution],
        remarks=" ".join(sentence(text, language) for text in _remarks(puzzle, solution[0])),
    )


def _told(move: Move) -> Text:
    """A cell or a peg by the diagram’s own marks, and any other move in words."""
    if move.adds_piece and not move.colour:
        return Text("{item}", item=move)
    return describe_move(move)


def _task(puzzle: Puzzle) -> Text:
    if puzzle.goal == "defend":
        return Text("find the only defence")
    if puzzle.moves == 1:
        return Text("win with one move")
    return Text("win in {n} moves of yours", n=puzzle.moves)


def _remarks(puzzle: Puzzle, first: Move) -> list[Text]:
    others = [_told(move) for move in puzzle.steps[puzzle.position].right if move != first]
    said = [Text("just as good: {moves}", moves=listed(others, either=True))] if others else []
    if puzzle.goal == "defend" and puzzle.moves == 1:
        said.append(Text("after anything else, you lose by the next move"))
    elif puzzle.goal == "defend":
        said.append(Text("after anything else, you lose within {n} of their moves", n=puzzle.moves))
    return said
