"""The trainer's lines, and its verdicts, which are checked with the rules alone."""

import pytest

from cubeline.analysis import trainer
from cubeline.analysis.proof_cache import ProofCache
from cubeline.puzzles import lines
from cubeline.rules import Game
from cubeline.rules.tactics import canonical, loses_at_once
from cubeline.steps import finish


def of(name):
    return [line for line in lines.shipped().values() if line.game == name]


def judged(line, moves, cache=None):
    return finish(trainer.judging(line, Game(line.game, moves), cache or ProofCache()))


def wins_within(position, plies):
    """Whether the first player can force a win, by trying everything."""
    if outcome := position.outcome():
        return outcome.winner == 1
    if plies == 0:
        return False
    following = (wins_within(position.play_unchecked(m), plies - 1) for m in position.legal_moves())
    return any(following) if position.to_move == 1 else all(following)


def test_hints_win_from_any_move_that_is_accepted_and_a_refutation_ends_in_a_loss(monkeypatch):
    monkeypatch.setattr(trainer, "SECONDS_WORTH", 0.01)
    monkeypatch.setattr(trainer, "_QUICK_NODES", 20_000)
    line = of("cage")[0]
    given, seen = line.moves[: line.steps[0]], set()
    for move in Game("cage", given).legal_moves()[::2]:
        game = Game("cage", [*given, move])
        answer = judged(line, game.moves, cache := ProofCache())
        seen.add(answer.verdict)
        if answer.verdict == "unknown":
            assert not wins_within(game.position, min(answer.plies - 1, 2))
        if answer.verdict == "loses":
            assert Game("cage", [*game.moves, *answer.line]).outcome().winner == 2
        last = game.ply + 1 + (answer.plies or 0)
        while answer.verdict == "keeps":
            game = Game("cage", [*game.moves, *answer.line, answer.hint])
            answer = judged(line, game.moves, cache)
            assert answer.verdict in ("keeps", "won") and game.ply <= last
    assert {"keeps", "unknown"} <= seen


@pytest.mark.parametrize("name", lines.GAMES)
def test_there_is_a_won_line_for_each_distinct_reply(name):
    games = [Game(name, line.moves) for line in of(name)]
    assert {game.outcome().winner for game in games} == {1}
    first = games[0].positions[1]
    replies = {canonical(first.play(move))[0] for move in first.legal_moves()}
    assert sorted(map(str, replies)) == sorted(str(canonical(g.positions[2])[0]) for g in games)
    for line in of(name):
        assert line.steps == sorted(set(line.steps), reverse=True) and line.steps[-1] == 0


@pytest.mark.thorough
@pytest.mark.parametrize("name", lines.GAMES)
def test_the_shipped_lines_are_those_that_the_command_makes(name):
    assert set(trainer.make_lines(name)) == set(of(name))


@pytest.mark.parametrize("name", lines.GAMES)
@pytest.mark.thorough(but_first=True)
def test_a_mirror_of_a_line_is_answered_in_the_mirror_with_no_search(name, monkeypatch):
    monkeypatch.delattr(trainer, "solving")
    line, game = of(name)[0], Game(name)
    game.play({"cage": "y3", "qubic": "Cb2"}[name])
    while (answer := judged(line, game.moves)).verdict == "keeps":
        game = Game(name, [*game.moves, *answer.line])
        assert (
            canonical(game.position)[0] == canonical(Game(name, line.moves[: game.ply]).position)[0]
        )
        assert answer.plies >= len(line.moves) - game.ply
        game.play(answer.hint)
    assert (answer.verdict, game.ply + len(answer.line)) == ("won", len(line.moves))


def test_a_move_that_lets_the_defender_win_at_once_is_refuted():
    line, position, move = next(
        (line, position, move)
        for line in of("cage")
        for position in Game("cage", line.moves).positions[:-1:2]
        for move in position.legal_moves()
        if loses_at_once(position, move) and not position.play(move).outcome()
    )
    given = line.moves[: Game("cage", line.moves).positions.index(position)]
    answer = judged(line, [*given, move])
    assert (answer.verdict, answer.plies) == ("loses", 1)
    assert Game("cage", [*given, move, *answer.line]).outcome().winner == 2


def test_a_repetition_is_a_draw_whatever_the_position_is_worth():
    game = Game("cage", "r1 b5")
    while not game.outcome():  # turning a layer that is empty changes nothing
        game.play("U")
    moves = game.moves if game.ply % 2 else None
    assert game.outcome().reason == "repetition" and moves
    assert judged(of("cage")[0], moves).verdict == "draws"
