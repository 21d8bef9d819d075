"""People who each have their own games, and send each other links."""

import random
from contextlib import closing

import pytest

from cubeline import CubelineError
from cubeline.app import games, links, notes, playing
from cubeline.app.requests import ChangeRequest, MoveRequest, ResignRequest
from cubeline.app.user import User
from cubeline.rules.catalogue import load
from cubeline.storage.database import Database, StaleError


class Person:
    """Someone with one game open. ``game`` is the latest reply about it."""

    def __init__(self, database, name):
        self.user, self.name, self.game = User(database, name), name, None

    @property
    def moves(self):
        return " ".join(step.move for step in self.stored().steps)

    @property
    def stage(self):
        return self.stored().link.stage

    def stored(self):
        return games.open_game(self.user, self.game.id)

    def start(self, game="qubic", seats="Ann Bob", seat=1, **more):
        chosen = [{"level" if word.islower() else "name": word} for word in seats.split()]
        request = links.NewLinkGameRequest(game=game, seats=chosen, seat=seat, **more)
        self.game = links.start(self.user, request)
        return self

    def do(self, action, model=ChangeRequest, **fields):
        self.game = action(self.user, self.game.id, model(revision=self.game.revision, **fields))
        return self

    def move(self, move):
        return self.do(games.move, MoveRequest, move=move)

    def computer(self, move):
        request = ChangeRequest(revision=self.game.revision)
        saved, _ = games.computer_turn(self.user, self.game.id, request)
        self.game = games.show(self.user, games.play_chosen(self.user, saved, move))
        return self

    def resign(self, player=None):
        return self.do(games.resign, ResignRequest, player=player or self.game.link.seat)

    def offer(self, offering=True):
        return self.do(links.offer_draw, links.OfferRequest, offering=offering)

    def rematch(self):
        self.game = games.rematch(self.user, self.game.id)
        return self

    def send(self, sent=True):
        return self.do(links.mark_sent, links.SentRequest, sent=sent).game.link.code

    def open(self, code):
        return links.open_link(self.user, links.OpenLinkRequest(text=code))

    def keep(self, code, seat, name=""):
        self.game = links.keep(self.user, links.KeepLinkRequest(text=code, seat=seat, name=name))
        return self

    def take(self, code):
        """Open a link that is news, and join its game if need be."""
        opened = self.open(code)
        if opened.verdict in ("new", "rematch"):
            return self.keep(code, opened.seat)
        assert opened.verdict == "moved"
        self.game = games.open_game(self.user, opened.stored.id)
        return self


@pytest.fixture
def people(data_dir):
    with closing(Database(data_dir)) as database:
        yield [Person(database, name) for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]


@pytest.fixture
def pair(people):
    """Ann and Bob after a move each, with the two links. It is Ann's turn."""
    ann, bob = people[:2]
    first = ann.start().move("Aa1").send()
    second = bob.take(first).move("Bb2").send()
    return ann.take(second), bob, first, second


def test_a_side_line_follows_the_move_that_a_link_brings_and_is_not_sent(pair):
    ann, bob, *_ = pair
    tried = notes.NoteRequest(action="comment", moves=["Aa1", "Bb2", "Aa2", "Aa3"], comment="block")
    notes.note(bob.user, bob.game.id, tried)
    ann.take(bob.take(ann.move("Aa2").send()).move("Cb2").send())
    (line,) = notes.open_notes(bob.user, bob.game.id).variations
    assert (line.ply, line.moves, line.comments) == (3, ["Aa3"], {4: "block"})
    assert notes.open_notes(ann.user, ann.game.id).variations == []


def test_a_game_goes_back_and_forth_to_its_end(pair):
    ann, bob, *_ = pair
    for own, other in (("Aa2", "Cb2"), ("Aa3", "Db2")):
        assert (ann.stage, bob.stage) == ("play", "wait")
        ann.take(bob.take(ann.move(own).send()).move(other).send())
    assert ann.move("Aa4").stage == "send"
    bob.take(ann.send())
    assert bob.moves == ann.moves == "Aa1 Bb2 Aa2 Cb2 Aa3 Db2 Aa4"
    assert (ann.stage, bob.stage, bob.game.outcome.winner) == ("over", "over", 1)
    (listed,) = games.list_games(bob.user).games
    assert (listed.link.stage, [seat.you for seat in listed.seats]) == ("over", [False, True])


@pytest.mark.parametrize(
    ("game", "seats", "more"),
    [
        ("cage:sets=ry+bg,cubes=2+3,undo=layer", "Ann Bob", {}),
        ("cage:players=4", "child Ann strong Bob", {}),
        ("cage", "Ann Bob", {"position": str(load("cage").start().play("r1")), "moves": ["b2"]}),
        ("score-four:players=3", "Ann Bob Cy", {"colours": ["w", "g", "o"]}),
        ("turning:size=5,line=3", "Ann Bob", {}),
        ("ttt3d:players=6", "Ann Bob Cy Di Ed Flo", {}),
        ("q4:markers=6,opening=restricted", "Ann Bob", {}),
    ],
)
def test_everyone_ends_with_the_same_game_though_they_see_few_links(people, game, seats, more):
    rng = random.Random(game)
    at = {n: people.pop() for n, word in enumerate(seats.split(), 1) if not word.islower()}
    holder = at[max(at)].start(game, seats, max(at), **more)
    begun = holder.game
    while not (now := holder.game).outcome:
        if now.link.stage == "send":
            holder = at[now.link.holder].take(holder.send())
            assert holder.game.link.seat == now.link.holder
        else:
            move = rng.choice([option.move for option in now.options if option.step])
            (holder.computer if now.seats[now.now.to_move - 1].level else holder.move)(move)
    result = holder.send()
    for seat, person in at.items():
        ended = person.keep(result, seat).game
        assert (ended.board, ended.start) == (begun.board, begun.start)
        assert (ended.steps, ended.outcome, ended.link.stage) == (now.steps, now.outcome, "over")
        assert person.user.games.count() == 1


def test_nobody_acts_for_another_seat(pair):
    ann, bob, *_ = pair
    with pytest.raises(CubelineError, match="Ann plays next"):
        bob.move("Cc3")
    for refused in (bob.resign, lambda: bob.resign(1), lambda: ann.resign(2)):
        with pytest.raises(CubelineError, match="only for yourself, on your turn"):
            refused()
    with pytest.raises(CubelineError, match="Bob plays next"):
        ann.move("Cc3").move("Cc4")
    assert (ann.moves, bob.moves) == ("Aa1 Bb2 Cc3", "Aa1 Bb2")


def test_a_move_is_taken_back_only_until_it_is_sent(pair):
    ann, bob, *_ = pair
    assert not ann.game.can_undo
    assert ann.move("Dd4").do(games.undo).stage == "play" and not ann.game.can_redo
    ann.move("Dd3").send()
    with pytest.raises(CubelineError, match="not yet sent"):
        ann.do(games.undo)
    ann.send(False)  # the share sheet was cancelled
    assert bob.take(ann.do(games.undo).move("Aa2").send()).moves == "Aa1 Bb2 Aa2"


def test_a_computer_moves_only_for_the_person_after_it(people):
    ann, bob = people[:2]
    code = ann.start("qubic:players=3", "Ann child Bob").move("Aa1").send()
    with pytest.raises(CubelineError, match="Bob plays next"):
        ann.computer("Ab1")
    assert not bob.take(code).computer("Ac1").game.can_undo
    assert bob.move("Dd4").do(games.undo).moves == "Aa1 Ac1"


def test_links_with_nothing_new_change_nothing(pair):
    ann, bob, first, second = pair
    third = ann.move("Aa2").send()
    bob.take(third)
    before = ann.stored(), bob.stored()
    assert [ann.open(code).verdict for code in (first, second, third)] == ["own", "repeated", "own"]
    assert [bob.open(code).verdict for code in (first, second, third)] == ["old", "own", "repeated"]
    assert [step.move for step in bob.open(first).game.steps] == ["Aa1"]
    assert (ann.keep(first, 1).stored(), bob.keep(first, 2).stored()) == before


def test_a_turn_played_on_another_device_is_taken_only_if_asked(pair, people):
    ann, bob, _, second = pair
    reply = bob.take(people[2].keep(second, 1).move("Aa2").send()).move("Cb2").send()
    assert (ann.open(reply).verdict, ann.moves) == ("ahead", "Aa1 Bb2")
    assert (ann.keep(reply, 1).moves, ann.user.games.count()) == ("Aa1 Bb2 Aa2 Cb2", 1)


def test_a_conflict_is_kept_apart_and_later_links_find_their_copy(pair, people):
    ann, bob, _, second = pair
    other_phone = people[2].keep(second, 1)
    rival = other_phone.move("Dd1").send()
    kept = bob.take(ann.move("Aa2").send()).game
    opened = bob.open(rival)
    assert (opened.verdict, opened.shared, bob.stored()) == ("conflict", 2, kept)
    apart = bob.keep(rival, 2).game.id
    assert bob.keep(rival, 2).game.id == apart != kept.id
    bob.take(other_phone.take(bob.move("Dd2").send()).move("Dd3").send())
    assert (bob.game.id, bob.moves) == (apart, "Aa1 Bb2 Dd1 Dd2 Dd3")
    assert games.open_game(bob.user, kept.id) == kept


def test_two_people_may_share_a_device(people):
    ann = people[0].start()
    code, own = ann.move("Aa1").send(), ann.game.id
    assert ann.take(ann.keep(code, 2).move("Bb2").send()).game.id == own


def test_each_person_names_only_themselves(people):
    ann, bob = people[:2]
    code = ann.start().move("Aa1").send()
    ann.take(bob.keep(code, 2, "Robert").move("Bb2").send())
    assert [seat.name for seat in ann.game.seats] == ["Ann", "Robert"]


def test_a_resignation_can_be_undone_until_it_is_sent(pair):
    ann, bob, *_ = pair
    assert ann.resign().do(games.undo).game.outcome is None
    outcome = bob.take(ann.resign().send()).game.outcome
    assert (outcome.reason, outcome.winner, bob.game.can_undo) == ("resigned", 2, False)


def test_a_game_of_three_goes_on_as_people_resign(people):
    ann, bob, cy = people[:3]
    ann.start("qubic:players=3", "Ann Bob Cy")
    assert ann.resign().do(games.undo).stage == "play"
    cy.take(bob.take(ann.resign().send()).computer("Aa1").resign().send())
    cy.computer("Ab1").move("Ac1").computer("Ba1").computer("Bb1")
    assert cy.resign().stage == "play"  # the last to leave sees the game out
    for move in ("Bc1", "Ca1", "Cb1", "Dd4", "Da1"):
        cy.computer(move)
    outcome = ann.take(cy.send()).game.outcome
    assert (outcome.winner, outcome.stand_in) == (1, True)


def test_a_draw_is_offered_with_a_move_and_declined_by_one(pair):
    ann, bob, *_ = pair
    with pytest.raises(CubelineError, match="once all the others offer"):
        ann.do(games.agree_draw)
    assert bob.take(ann.offer().move("Aa2").send()).game.link.offered_by == [1]
    with pytest.raises(CubelineError, match="before you send it"):
        ann.offer(False)
    link = ann.take(bob.move("Cb2").send()).game.link
    assert (link.offered_by, link.is_offering, link.can_accept) == ([], False, False)
    bob.take(ann.move("Dd1").offer().send())
    assert ann.take(bob.do(games.agree_draw).send()).game.outcome.reason == "agreed"


def test_a_draw_needs_every_person(people):
    ann, bob, cy = people[:3]
    ann.start("qubic:players=3", "Ann Bob Cy").move("Aa1").offer()
    assert not bob.take(ann.send()).game.link.can_accept
    assert cy.take(bob.move("Ab1").send()).game.link.offered_by == []
    bob.take(ann.take(cy.move("Ac1").offer().send()).move("Ba1").offer().send())
    assert bob.game.link.offered_by == [3, 1]
    assert cy.take(bob.do(games.agree_draw).send()).game.outcome.reason == "agreed"


def test_a_rematch_is_one_game_whoever_starts_it(pair):
    ann, bob, *_ = pair
    with pytest.raises(CubelineError, match="send its result"):
        ann.resign().rematch()
    ended = bob.take(ann.send()).game
    invitation = ann.rematch().send()
    opened = bob.open(invitation)
    assert (opened.verdict, opened.seat) == ("rematch", 1)
    again = bob.rematch().game.id
    assert games.rematch(bob.user, ended.id).id == again
    ann.take(bob.take(invitation).move("Cc3").send())
    assert (ann.moves, [seat.name for seat in ann.game.seats]) == ("Cc3", ["Bob", "Ann"])
    assert ann.user.games.count() == bob.user.games.count() == 2


@pytest.mark.parametrize(
    ("seats", "seat", "why"),
    [("Ann child", 1, "at least two people"), ("Ann Bob", 3, "seat 3 is not a person's")],
)
def test_a_game_needs_two_people_of_whom_one_starts_it(people, seats, seat, why):
    with pytest.raises(CubelineError, match=why):
        people[0].start("cage", seats, seat)


def test_two_tabs_cannot_both_join(pair):
    ann, *_ = pair
    session = ann.user.load_game(ann.game.id).session
    series = ann.user.games.summary(ann.game.id).link.series
    with pytest.raises(StaleError):
        ann.user.games.add_linked(session, series, 0)


def test_the_terminal_does_not_play_a_friend_s_seat(pair):
    ann, *_ = pair
    assert playing.latest_unfinished(ann.user) is None
    with pytest.raises(CubelineError, match="played by link"):
        playing.check_resumable(ann.user.load_game(ann.game.id).session)


def test_a_record_for_others_claims_no_seat_and_is_not_doubled(pair, people):
    ann, *_ = pair
    record = games.export_game(ann.user, ann.game.id).content
    assert games.import_games(people[2].user, record).games[0].link is None
    assert games.import_games(ann.user, record).known == 1
