"""A review for the terminal, and as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cubeline.cli import terminal
from cubeline.cli.layout import indented, shortened, wrapped
from cubeline.cli.terminal import Line, Span
from cubeline.text import sentence

if TYPE_CHECKING:
    from cubeline.analysis import MoveReview, Review
    from cubeline.storage.sitting import Sitting

_FRENCH = {
    "Reviewing… {}%": "Revue en cours… {}\xa0%",
    "Review of {}": "Revue de la partie\xa0: {}",
    "Player {}": "Joueur {}",
    "{}: {}": "{}\xa0: {}",
    "No moves to review.": "Aucun coup à revoir.",
    "The first {} moves were not reviewed.": "Les {} premiers coups n’ont pas été revus.",
    "Unfinished.": "Partie inachevée.",
    "No move was found that threw the game away.": "Aucun coup décisif n’a été trouvé.",
    "The turning point, proved: move {}, {}.": "Le tournant, prouvé\xa0: coup {}, {}.",
    "The likely turning point: move {}, {}.": "Le tournant probable\xa0: coup {}, {}.",
    "Better: {}.": "Mieux\xa0: {}.",
    "Standings are after the move. ~ marks an estimate, from -1 to 1, for player {}.": (
        "Le bilan suit le coup. ~ marque une estimation, de -1 à 1, pour le joueur {}."
    ),
    "Standings are after the move. ~ marks an estimate, from -1 to 1, for the next player.": (
        "Le bilan suit le coup. ~ marque une estimation, de -1 à 1, pour le joueur suivant."
    ),
    "Move": "Coup",
    "Player": "Joueur",
    "Standing": "Bilan",
    "{} wins": "{} gagne",
    "draw": "nulle",
    "proved": "prouvé",
    "proved to lose": "perte prouvée",
    "not proved": "non prouvé",
    "inaccuracy": "imprécision",
    "mistake": "erreur",
    "missed win": "gain manqué",
    "blunder": "gaffe",
}
_STYLES = {"blunder": "bold red", "missed-win": "bold magenta", "mistake": "bold yellow"}
_COLUMNS = "{:>5}  {:<5} {:<7} {:<9} "
_MARGIN = 7


def _say(template: str, language: str, *values: object) -> str:
    return (_FRENCH[template] if language == "fr" else template).format(*values)


def progress(share: float, language: str) -> str:
    """The line that shows how far a review has got."""
    return _say("Reviewing… {}%", language, int(100 * share))


def as_json(review: Review, move: MoveReview, language: str) -> dict[str, object]:
    """One move's entry."""
    estimate = move.standing.estimate
    return {
        "ply": move.ply,
        "player": move.player,
        "move": move.move,
        "verdict": move.verdict,
        "proved": move.proved,
        "better": move.better,
        "reason": _explanation(move, language),
        "reply": move.reply,
        "turning_point": move is review.turning_point,
        "standing": move.standing.proved,
        "estimate": None if estimate is None else round(estimate, 2),
    }


def in_words(review: Review, sitting: Sitting, language: str) -> list[Line]:
    """The players, a row for each move, the reason for each fault, and the turning point."""
    game, width = sitting.game, terminal.width()

    def say(template: str, *values: object, style: str = "") -> list[Line]:
        return wrapped(_say(template, language, *values), width, style=style)

    lines = [*say("Review of {}", game.rules.name, style="bold"), *_players(sitting, language), []]
    if not review.moves:
        return lines + say("No moves to review.")
    reviewed = [move for move in review.moves if move.verdict != "skipped"]
    if skipped := len(review.moves) - len(reviewed):
        lines += say("The first {} moves were not reviewed.", skipped)
    titles = (_say(title, language) for title in ("Move", "Player", "Standing"))
    lines.append([Span(_COLUMNS.format("", *titles).rstrip(), "bold")])
    for move in reviewed:
        lines += _rows(move, game.rules.players, language)
    legend = "Standings are after the move. ~ marks an estimate, from -1 to 1, for "
    whose = "player {}." if game.rules.players == 2 else "the next player."
    lines += [[], *say(legend + whose, 1, style="dim"), []]
    outcome, point = game.outcome(), review.turning_point
    lines += wrapped(sentence(outcome.text, language), width) if outcome else say("Unfinished.")
    if point is None:
        return lines + say("No move was found that threw the game away.")
    title = "The turning point, proved" if point.proved else "The likely turning point"
    lines += say(title + ": move {}, {}.", point.ply, point.move, style="bold")
    return lines + wrapped(_explanation(point, language), width)


def _players(sitting: Sitting, language: str) -> list[Line]:
    from cubeline.analysis.wording import Names

    names, lines = Names(sitting.game.rules, sitting.colours), []
    for player, seat in enumerate(sitting.seats, start=1):
        who = shortened(seat.name, 30) or (seat.level and f"cubeline {seat.level}")
        colours = ", ".join(colour.render(language) for colour in names.colours_of(player))
        about = f"{who} ({colours})" if who else colours
        lines.append([Span(_say("{}: {}", language, _say("Player {}", language, player), about))])
    return lines


def _rows(move: MoveReview, players: int, language: str) -> list[Line]:
    standing = _standing(move, players, language)
    row = [Span(_COLUMNS.format(move.ply, move.move, move.player, standing))]
    if move.better is None:
        return [[Span(row[0].text.rstrip())]]
    row.append(Span(_say(move.verdict.replace("-", " "), language), _STYLES.get(move.verdict, "")))
    if move.verdict != "inaccuracy":
        loses = move.standing.proved not in (None, "draw", move.player)
        claim = "proved" if move.proved else "proved to lose" if loses else "not proved"
        row.append(Span(f" ({_say(claim, language)})"))
    row.append(Span(f". {_say('Better: {}.', language, move.better)}"))
    why = wrapped(_explanation(move, language), terminal.width() - _MARGIN)
    return [row, *indented(why, _MARGIN)]


def _standing(move: MoveReview, players: int, language: str) -> str:
    proved, estimate = move.standing.proved, move.standing.estimate
    if proved:
        return _say("draw", language) if proved == "draw" else _say("{} wins", language, proved)
    if estimate is None:
        return ""
    return f"~{round(-estimate if players == 2 and move.player == 1 else estimate, 1) + 0.0:+.1f}"


def _explanation(move: MoveReview, language: str) -> str:
    return " ".join(sentence(text, language) for text in (move.reason, move.remedy) if text)
