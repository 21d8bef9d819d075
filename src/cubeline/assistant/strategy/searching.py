"""Answering about strategy with the engine. Importing this imports Numba."""

from collections.abc import Callable
from dataclasses import replace

from cubeline import bots, engine
from cubeline.analysis import hints
from cubeline.analysis.estimates import estimating
from cubeline.analysis.hints import Means
from cubeline.analysis.position_table import PositionEntry, PositionTable
from cubeline.assistant.answer import Ruling
from cubeline.assistant.strategy.intents import Advice, AdviceTask, shown, solved
from cubeline.i18n import PlayerNumber, Text
from cubeline.limit import Limit, Stop
from cubeline.rules import Game, Move, Rules, tactics
from cubeline.rules.wording import Names, Wording, a_win
from cubeline.steps import Slices, quietly

# The search stops after so many seconds, which leaves time to put its result into words.
_SECONDS, _SOLVER_SECONDS = 0.85, 0.7
_ESTIMATE_NODES = 200_000
# On the scale of estimates, from -1 to 1: a lead worth a word, and a clear one. The same figures
# tell a move that is as good as the best from one that is playable, and that from a weak one.
_SLIGHT, _CLEAR = 0.15, 0.5

_CHECKED = Text("every defence has been checked, and none of them holds")
_SEARCHED = Text("the solver has searched every way to play on")
_GUESSED = Text(
    "the engine looked some moves ahead and weighed the open lines, which proves nothing"
)
_UNSETTLED = Text("a short search does not settle this position")
_NOT_READY = Text("the engine is still getting ready, so ask again in a minute for a better answer")


def prepare(rules: Rules, on_compile: Callable[[], None] | None = None) -> None:
    """Load the engine, the solver and any shipped proof."""
    bots.prepare(rules, "expert", on_compile=on_compile)
    engine.prepare(rules, "solver", on_compile=on_compile)


def find(task: AdviceTask, means: Means, stop: Stop | None) -> Slices[Advice]:
    """What a search of up to a second makes of *task*."""
    if means == "solver":
        prepare(task.game.rules)
    advice = yield from _Adviser(task, means, Limit(seconds=_SECONDS, stop=stop)).advice()
    if means != "solver" and advice.certainty != "proved":
        return replace(advice, said=[*advice.said, _NOT_READY])
    return advice


def _is_drawn(entry: PositionEntry) -> bool:
    return entry.winner is None and entry.is_settled


class _Adviser:
    def __init__(self, task: AdviceTask, means: Means, stop: Limit) -> None:
        self._task, self._game, self._position = task, task.game, task.game.position
        self._names = task.names or Names(task.game.rules, numbered=True)
        self._means, self._stop = means, stop

    def advice(self) -> Slices[Advice]:
        match self._task.kind:
            case "opening" | "best-move":
                return (yield from self._best_move())
            case "move":
                return (yield from self._moves())
            case "threats":
                return self._threats()
            case "solved" | "first-player":
                return (yield from self._solved())
        estimates = yield from self._estimates()
        return self._standing((yield from self._prove(self._game, _SOLVER_SECONDS)), estimates)

    def _prove(self, game: Game, seconds: float) -> Slices[PositionEntry]:
        """What can be proved of *game* in so many *seconds*."""
        position, table = game.position, PositionTable(Limit(seconds=seconds, stop=self._stop))
        if outcome := game.outcome():
            return PositionEntry(position, outcome)
        if wins := position.winning_moves():
            table.won(position, position.to_move, 1, wins[0])
            return table[position]
        return (yield from hints.proving(game, table, may_search=self._means == "solver"))

    def _estimates(self) -> Slices[dict[Move, float]]:
        if self._means == "rules":
            return {}
        return (yield from estimating(self._position, max_nodes=_ESTIMATE_NODES, stop=self._stop))

    def _can_force(self, entry: PositionEntry) -> Text:
        assert entry.winner
        win = a_win(entry.plies)
        if entry.winner == self._task.you:
            said = Text("you can force {win}", win=win)
        else:
            said = Text("{name} can force {win}", name=PlayerNumber(entry.winner), win=win)
        is_long = (entry.plies or 0) > 1
        return Text("{text}, counting every player’s", text=said) if is_long else said

    def _solved(self) -> Slices[Advice]:
        entry = yield from self._prove(self._game, _SOLVER_SECONDS)
        if entry.winner or _is_drawn(entry):
            if self._game.rules.players > 2:
                return self._standing(entry, {})
            return solved(self._task.kind, entry.winner, _SEARCHED)
        said = Text(
            "this game has not been solved by cubeline, so I cannot say who wins with best play"
        )
        reason = Text("it is not among the known results, and a short search does not settle it")
        return Advice("unknown", [said], [reason])

    def _standing(self, entry: PositionEntry, estimates: dict[Move, float]) -> Advice:
        kind, player, players = self._task.kind, self._task.player, self._game.rules.players
        if entry.winner:
            said, reasons = [self._can_force(entry)], [_CHECKED]
            if entry.best and entry.winner == self._position.to_move:
                reasons.insert(0, Text("the win starts with {move}", move=entry.best))
            if kind in ("can-win", "losing") and entry.winner != player:
                said.append(Text("only a mistake can change that, so it is worth playing on"))
            return Advice("proved", said, reasons, (entry.winner == player) == (kind != "losing"))
        if _is_drawn(entry) and players == 2:
            drawn = Text("with best play on both sides, the game is a draw")
            return Advice("proved", [drawn], [_SEARCHED], False)
        if _is_drawn(entry):
            alone = Text("nobody can force a win if all the others work together to stop it")
            return Advice("proved", [alone], [_SEARCHED])
        said = [Text("I have found no forced win for anyone, so the game is still open")]
        if players > 2 or not estimates:  # an estimate sets one player against all the others
            return Advice("unknown", said, [_UNSETTLED])
        lead, mover = max(estimates.values()), self._position.to_move
        leader = PlayerNumber(mover if lead > 0 else 3 - mover)
        if abs(lead) < _SLIGHT:
            said.append(Text("the chances look about even"))
        elif abs(lead) < _CLEAR:
            said.append(Text("{name} seems to stand a little better", name=leader))
        else:
            said.append(Text("{name} seems to stand much better", name=leader))
        return Advice("estimated", said, [_GUESSED])

    def _best_move(self) -> Slices[Advice]:
        names = self._names
        hinting = hints.hinting(
            self._game, colours=names.colours, seats=names.seats, means=self._means, stop=self._stop
        )
        hint = yield from quietly(hinting)
        move, reasons = hint.move, self._effects(hint.move)
        if hint.proof is None:
            said = [Text("try {move}", move=move), hint.what.text]
            guess = (
                Text("only the next moves were looked at") if self._means == "rules" else _GUESSED
            )
            return Advice("estimated", said, [*reasons, guess], None, shown(self._position, move))
        said = [Text("play {move}", move=move), hint.what.text]
        if hint.proof == "only-move":
            only = Text("every other move loses at once")
            said, reasons = [said[0], only], [*reasons, only]
        elif hint.kind != "win":
            reasons.append(_CHECKED if hint.proof == "win" else _SEARCHED)
        return Advice("proved", said, reasons, None, shown(self._position, move))

    def _effects(self, move: Move) -> list[Text]:
        """The line that *move* makes, or the threats that it stops and makes."""
        before, words = self._position, Wording(self._names)
        mover, after = before.to_move, before.play_unchecked(move)
        if wins := [win for win in tactics.threats_of(before, mover) if win.move == move]:
            return [words.threat(wins[0])]
        said = [
            Text("it stops a threat: otherwise {line}", line=words.threat(threats[0]))
            for rival in range(1, before.rules.players + 1)
            if rival != mover and (threats := tactics.threats_of(before, rival))
            if not tactics.threats_of(after, rival)
        ]
        made = tactics.threats_of(after, mover)[:2]
        return said + [Text("it makes a threat: {line}", line=words.threat(one)) for one in made]

    def _moves(self) -> Slices[Advice]:
        moves = [move for move in self._task.moves if not self._position.refusal(move)]
        estimates = yield from self._estimates()
        share = _SOLVER_SECONDS / (len(moves) + 1)
        outcomes = {}
        for move in moves:
            trial = self._game.copy()
            trial.play(move)
            outcomes[move] = yield from self._prove(trial, share)
        before = yield from self._prove(self._game, share)
        first, *others = (self._judged(move, before, outcomes[move], estimates) for move in moves)
        if not others:
            return first
        both = (first, *others)
        return Advice(
            next((one.certainty for one in both if one.certainty != "proved"), "proved"),
            [text for one in both for text in one.said],
            [text for one in both for text in one.reasons],
            first.holds if len({one.holds for one in both}) == 1 else None,
        )

    def _judged(
        self, move: Move, before: PositionEntry, after: PositionEntry, estimates: dict[Move, float]
    ) -> Advice:
        """How good *move* is, given what is proved *before* and *after* it."""
        mover, ruling = self._position.to_move, shown(self._position, move)
        missed = before.best if before.winner == mover and before.best != move else None
        better = [Text("{move} is a sure way to win", move=missed)] if missed else []
        if after.winner == mover:
            reasons = self._effects(move) + [_CHECKED] * (after.plies != 0)
            return Advice("proved", [self._decides(move, after)], reasons, True, ruling)
        if after.winner:
            return self._losing(move, before, after, better)
        if _is_drawn(after):
            said = [Text("after {move}, nobody can force a win", move=move), *better]
            return Advice("proved", said, [_SEARCHED], False if missed else None, ruling)
        if before.winner == mover and before.best == move:
            said = [Text("{move} is a sure way to win", move=move)]
            return Advice("proved", said, [*self._effects(move), _CHECKED], True, ruling)
        if before.is_lost_for(mover):
            said = [self._can_force(before), Text("{move} does not change that", move=move)]
            return Advice("proved", said, [_CHECKED], None, ruling)
        if missed or move not in estimates:
            said = [*better, Text("I have found nothing forced after {move}", move=move)]
            return Advice("unknown", said, [*self._effects(move), _UNSETTLED], None, ruling)
        best = next(iter(estimates))
        loss = estimates[best] - estimates[move]
        if loss < _SLIGHT:
            said = [Text("{move} looks about as good as any other move", move=move)]
        elif loss < _CLEAR:
            said = [Text("{move} looks playable, but I prefer {best}", move=move, best=best)]
        else:
            said = [Text("{move} looks weak, and I prefer {best}", move=move, best=best)]
        return Advice("estimated", said, [*self._effects(move), _GUESSED], None, ruling)

    def _decides(self, move: Move, after: PositionEntry) -> Text:
        assert after.winner
        if after.plies == 0:
            name = PlayerNumber(after.winner)
            return Text("with {move}, {name} wins at once", move=move, name=name)
        return Text("after {move}, {result}", move=move, result=self._can_force(after))

    def _losing(
        self, move: Move, before: PositionEntry, after: PositionEntry, better: list[Text]
    ) -> Advice:
        """A losing *move* is called bad only if another is proved to do better."""
        position, mover = self._position, self._position.to_move
        said, reasons, holds = [self._decides(move, after), *better], [_CHECKED], None
        if after.plies == 0:
            reasons = said[:1]
        elif after.best and after.winner == mover % position.rules.players + 1:
            reasons.insert(0, Text("the winning answer is {move}", move=after.best))
        is_needless = tactics.loses_at_once(position, move) and not all(
            tactics.loses_at_once(position, other) for other in position.legal_moves()
        )
        if before.is_safe(mover) or before.winner == mover or is_needless:
            holds = False
        elif before.is_lost_for(mover):
            said.append(Text("every other move loses too against best play"))
        else:
            said.insert(0, Text("I don’t know whether another move does better"))
        return Advice("proved", said, reasons, holds, shown(position, move))

    def _threats(self) -> Advice:
        position, words = self._position, Wording(self._names)
        you = self._task.you or position.to_move
        rivals = [seat for seat in range(1, position.rules.players + 1) if seat != you]
        found = [threat for rival in rivals for threat in tactics.threats_of(position, rival)[:2]]
        said = [Text("watch out: {line}", line=words.threat(threat)) for threat in found]
        said = said or [Text("no other player could win with one move as things stand")]
        reason = Text("each of the other players’ moves was tried by the rules")
        return Advice("proved", said, [reason], None, Ruling(position))
