"""Answering about strategy, as far as that takes no engine, and marking how sure the answer is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Self

from cubeline import steps
from cubeline.assistant import handbooks
from cubeline.assistant.answer import (
    NO_POSITION,
    Answer,
    Certainty,
    Question,
    Ruling,
    Source,
    declined,
    opening,
    yes_or_no,
)
from cubeline.assistant.disputes.settling import named_moves, named_player
from cubeline.assistant.strategy.intents import Advice, AdviceTask, Intent, Kind, shown, solved
from cubeline.assistant.wording import data
from cubeline.errors import IllegalMoveError, NotationError
from cubeline.i18n import Phrase, PlayerNumber, Text
from cubeline.limit import Stop
from cubeline.rules import Game, Rules, load

if TYPE_CHECKING:
    from cubeline.analysis.hints import Means

#: The questions that are offered after one of them has been answered.
OFFERED: Mapping[Kind, Text] = {
    "best-move": Text("What should I play?"),
    "standing": Text("Who is winning?"),
    "opening": Text("What is a good first move?"),
    "solved": Text("Is the game solved?"),
    "tips": Text("Any tips?"),
}

_MOST_MOVES = 2
_ABOUT_THE_START = ("opening", "solved", "first-player")
_MARKS: Mapping[Certainty, Text] = {
    "proved": Text("This is proved."),
    "estimated": Text("This is an estimate, not a proof."),
    "unknown": Text("The result is unknown, which does not mean a draw."),
}


@dataclass(frozen=True, slots=True)
class Search:
    """An answer that takes the engine up to a second. The caller decides where that runs."""

    task: AdviceTask
    _finish: Callable[[Advice], Answer] = field(repr=False)

    @property
    def rules(self) -> Rules:
        """The game whose engine is needed."""
        return self.task.game.rules

    def prepare(self, on_compile: Callable[[], None] | None = None) -> None:
        """Load the engine, and call *on_compile* if it must be compiled first."""
        from cubeline.assistant.strategy import searching  # Numba takes a while to import

        searching.prepare(self.rules, on_compile)

    def run(self, means: "Means" = "solver", stop: Stop | None = None) -> Answer:
        """Search, and answer. Loading what *means* needs is not counted in the second."""
        return steps.finish(self.running(means, stop))

    def running(self, means: "Means", stop: Stop | None) -> steps.Slices[Answer]:
        """:meth:`run`, a slice at a time."""
        from cubeline.assistant.strategy import searching

        return self._finish((yield from searching.find(self.task, means, stop)))

    def then(self, change: Callable[[Answer], Answer]) -> Self:
        """The same search, with *change* made to its answer."""
        return replace(self, _finish=lambda advice: change(self._finish(advice)))


def withheld(lang: str) -> Answer:
    """The refusal to advise in a room that plays without aids."""
    said = Text(
        "Your room is playing without hints, so I answer only about the rules until the game ends "
        "or everyone agrees to allow them."
    )
    return declined(said.render(lang), lang)


def answer(question: Question, intent: Intent) -> Answer | Search:
    """The answer to a question about strategy, or the search that will give it."""
    if not question.aids:
        return withheld(question.lang)
    finish = partial(_composed, question, intent)
    if intent.kind in ("tips", "other"):
        return finish(_tips(question.rules, is_asked_for=intent.kind == "tips"))
    task = _task(question, intent.kind)
    if isinstance(task, Text):
        return declined(question.say(task), question.lang, _related(question, intent.kind))
    advice = _by_the_rules(task) or _from_results(task)
    return finish(advice) if advice else Search(task, finish)


def _task(question: Question, kind: Kind) -> AdviceTask | Text:
    """What there is to work out, or why nothing can be."""
    game, me = question.game, question.me
    if kind in _ABOUT_THE_START or (game is None and kind in ("best-move", "move")):
        game, me = Game(question.rules), None
    if game is None:
        return NO_POSITION
    if kind == "last-move":
        return _last_move(game, question)
    you = me or game.to_move
    if kind in ("best-move", "move") and you != game.to_move and not game.outcome():
        return Text(
            "{player} is to move, so ask again on your turn", player=PlayerNumber(game.to_move)
        )
    if kind == "best-move" and game.position == game.rules.start():
        kind = "opening"
    moves = []
    for text in named_moves(question)[:_MOST_MOVES] if kind == "move" else ():
        try:
            moves.append(game.rules.parse_move(text))
        except (IllegalMoveError, NotationError) as error:
            return error.text
    named = named_player(question, you)
    addressed = you if me or named == you else None
    return AdviceTask(kind, game, named or you, addressed, question.names, tuple(moves))


def _last_move(game: Game, question: Question) -> AdviceTask | Text:
    """The asker's own last move if the screen knows who they are, unless they name someone else."""
    maker = question.me
    if maker:
        maker = named_player(question, maker) or maker
    made = [ply for ply in range(game.ply) if maker in (None, game.positions[ply].to_move)]
    if not made:
        return Text("there is no such move to look at yet")
    earlier, move = game.copy(), game.moves[made[-1]]
    earlier.rewind(made[-1])
    return AdviceTask("move", earlier, earlier.to_move, question.me, question.names, (move,))


def _by_the_rules(task: AdviceTask) -> Advice | None:
    """That the game is over, or that the move is not allowed."""
    position = task.game.position
    if outcome := task.game.outcome():
        said = Text("the game is already over: {result}", result=outcome.text)
        return Advice("proved", [said], [outcome.text], ruling=Ruling(position))
    refusals = [position.refusal(move) for move in task.moves]
    if refusals and all(refusals) and (refusal := refusals[0]):
        said = Text("{move} cannot be played: {reason}", move=task.moves[0], reason=refusal.reason)
        return Advice("proved", [said], [refusal.reason], ruling=Ruling(position, task.moves[0]))
    return None


def _from_results(task: AdviceTask) -> Advice | None:
    """What is known of the start of this game, if that settles the question."""
    rules, start = task.game.rules, task.game.position
    results = data("strategy/strategy")["results"]
    known = next((entry for name, entry in results.items() if load(name) == rules), None)
    if known is None or start != rules.start():
        return None
    if known.get("shipped"):
        reason = Text(
            "cubeline comes with a proof that has a winning answer to every defence, "
            "though it is far too long to learn by heart"
        )
    else:
        reason = Text("a long run of cubeline’s solver has searched every defence")
    moves = [rules.parse_move(move) for move in known.get("moves", ())]
    if task.kind in ("solved", "first-player"):
        return solved(task.kind, 1 if known["value"] == "win" else None, reason)
    wins = Text("with best play, the first player then wins")
    if task.kind == "opening" and moves:
        start_with = Phrase(known["advice"], move=moves[0])
        return Advice("proved", [start_with, wins], [reason], ruling=shown(start, moves[0]))
    winning = {symmetry.move(move) for symmetry in rules.symmetries for move in moves}
    if task.moves and winning.issuperset(task.moves):
        said = [Text("{move} is a winning first move", move=move) for move in task.moves]
        return Advice("proved", [*said, wins], [reason], True, shown(start, task.moves[0]))
    return None


def _tips(rules: Rules, *, is_asked_for: bool) -> Advice:
    tips = handbooks.applying(data("strategy/strategy")["tips"][rules.family], rules)
    said: list[Text] = [Phrase(tip["text"]) for tip in tips]
    if not is_asked_for:
        said.insert(0, Text("I have no exact answer to that, but here are some general tips."))
    reason = Text("these are cubeline’s rules of thumb, and a position may call for something else")
    return Advice("estimated", said, [reason])


def _composed(question: Question, intent: Intent, advice: Advice) -> Answer:
    lang, verdict = question.lang, None
    said = [*advice.said, _MARKS[advice.certainty]]
    if intent.sense is not None and advice.holds is not None:
        verdict = yes_or_no(intent.sense == advice.holds)
    title = Text("cubeline’s analysis").render(lang)
    return Answer(
        answer=opening(verdict, lang) + _spoken(question, said),
        language=lang,
        verdict=verdict,
        certainty=advice.certainty,
        sources=(Source(kind="engine", title=title, passage=_spoken(question, advice.reasons)),),
        related=_related(question, intent.kind),
        ruling=advice.ruling,
    )


def _spoken(question: Question, texts: Sequence[Text]) -> str:
    return " ".join(dict.fromkeys(map(question.say, texts)))


def _related(question: Question, asked: Kind) -> tuple[str, ...]:
    game = question.game
    is_under_way = game and game.position != game.rules.start() and not game.outcome()
    kinds: Sequence[Kind] = ("best-move", "standing") if is_under_way else ("opening", "solved")
    kinds = kinds if asked == "other" else (*kinds, "tips")
    return tuple(OFFERED[kind].render(question.lang) for kind in kinds if kind != asked)
