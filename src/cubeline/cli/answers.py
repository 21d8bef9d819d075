"""Asking the assistant, and showing its answer.

An answer is drawn from its JSON, so a saved one looks as it first did.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cubeline import drawing
from cubeline.cli import terminal
from cubeline.cli.long_work import loading
from cubeline.cli.terminal import indented, wrapped
from cubeline.drawing import Line, Span
from cubeline.i18n import Text
from cubeline.rules import Position, load

if TYPE_CHECKING:
    from cubeline.app.questions import Situation
    from cubeline.app.user import User
    from cubeline.assistant.answer import Answer

_KINDS = {
    "booklet": (Text("Your booklet"), "bold cyan"),
    "engine": (Text("Worked out from the position"), "bold magenta"),
    "published": (Text("Published"), "bold green"),
    "ours": (Text("Our ruling"), "bold yellow"),
    "proved": (Text("Proved"), "bold green"),
    "estimated": (Text("Estimate"), "bold yellow"),
    "unknown": (Text("Unknown"), "bold yellow"),
}
_VERDICTS = {"yes": "bold green", "no": "bold red"}
COMMON, CHOOSE = Text("Common questions"), Text("Type a number to choose")


def consult(
    user: User,
    asked_in: Situation,
    question: str,
    *,
    lang: str | None = None,
    previous: Answer | None = None,
    on_exit: Callable[[], None] | None = None,
) -> tuple[Answer, str | None]:
    """The answer, and its id in the history if it could be saved.

    Neither the booklets nor the history can prevent an answer.
    *on_exit* is called if the user interrupts the engine's loading, which ends the process.
    """
    from cubeline.app import questions
    from cubeline.assistant.answer import Answer
    from cubeline.storage.database import StorageError

    ask = partial(questions.consult, user, asked_in, question, previous=previous, lang=lang)
    try:
        answer, failure = ask(), None
    except StorageError as error:
        answer, failure = ask(use_booklets=False), error
    if not isinstance(answer, Answer):
        with loading(on_exit) as announce:
            answer.prepare(announce)
        with terminal.progress("Thinking…"):
            answer = answer.run()
    if failure:
        terminal.warn(f"your booklets are not used, and the question is not saved: {failure}")
        return answer, None
    asked, unsaved = questions.remember(user, asked_in, question, answer)
    if unsaved:
        terminal.warn(f"the question is not saved: {unsaved}")
    return answer, asked.id or None


def answer_lines(
    answer: Mapping[str, Any], question: str, *, on_show: Position | None = None
) -> list[Line]:
    """The answer to *question*, its sources, the boards of a ruling, and what to ask next.

    A position that is *on_show* already is not drawn again.
    """
    lang, said, choices = answer["language"], answer["answer"], answer.get("choices", ())
    lines: list[Line] = []
    if whole := understood(answer, question):
        about = Text("About: {question}", question=whole).render(lang)
        lines += wrapped(about, terminal.width(), style="dim")
    # The answer may end by listing the choices, which get a line each.
    listed_from = max(said.find(choices[0]), 0) if choices else 0
    lines += _opening(
        said[: listed_from or None].rstrip(), answer.get("verdict"), answer["sources"]
    )
    for number, choice in enumerate(choices, start=1):
        lines += wrapped(f"  {number}. {choice}", terminal.width(), indent=5)
    for source in answer["sources"]:
        if certainty := answer.get("certainty"):
            passage = source["passage"]
            lines += [[], *marked(certainty, source["title"] if passage in said else passage, lang)]
        else:
            lines += [[], *_source(source, said, lang)]
    if ruling := answer.get("ruling"):
        lines += _ruling(ruling, lang, board_is_shown=ruling["before"] == str(on_show))
    if related := [one for one in answer["related"] if one not in said and one not in choices]:
        lines += [[], *question_list(Text("Related questions"), related, lang)]
    return lines


def understood(answer: Mapping[str, Any], question: str) -> str | None:
    """The whole question that *answer* is to, if *question* was only a follow-up."""
    context = answer.get("context")
    return context["question"] if context and context["question"] != question.strip() else None


def _opening(said: str, verdict: str | None, sources: Sequence[Mapping[str, Any]]) -> list[Line]:
    """The answer's own words. Unless a booklet speaks first, a yes or a no opens them in colour."""
    first, *rest = wrapped(said, terminal.width(), style="bold")
    if verdict and not any(source["kind"] == "booklet" for source in sources):
        word, space, others = first[0].text.partition(" ")
        first = [Span(word, _VERDICTS[verdict]), Span(space + others, "bold")]
    return [first, *rest]


def question_list(title: Text, offered: Sequence[str], lang: str) -> list[Line]:
    """A titled list of questions."""
    lines = [[Span(title.render(lang), "bold")]]
    for question in offered:
        lines += wrapped(f"  - {question}", terminal.width(), indent=4)
    return lines


def marked(kind: str, text: str, lang: str, margin: int = 0) -> list[Line]:
    """*text* after the mark that says what kind of source it is."""
    name, style = _KINDS[kind]
    mark = f"[{name.render(lang)}]"
    first, *rest = wrapped(f"{mark} {text}", max(terminal.width() - margin, len(mark)))
    lines = [[Span(mark, style), Span(first[0].text[len(mark) :])], *rest]
    return indented(lines, margin)


def _source(source: Mapping[str, Any], said: str, lang: str) -> list[Line]:
    kind, passage = source["kind"], source["passage"]
    title = [source["title"]] if kind in ("published", "booklet") else []
    lines = marked(kind, ", ".join([*title, *(at.render(lang) for at in _place(source))]), lang)
    if kind in ("engine", "booklet") and passage in said:  # it has just been printed
        return lines
    if kind == "booklet":
        passage = Text("“{passage}”", passage=passage).render(lang)
    return lines + indented(wrapped(passage, terminal.width() - 2), 2)


def _place(source: Mapping[str, Any]) -> Iterator[Text]:
    """Where a passage is. A booklet's has only its page in an answer that was saved long ago."""
    if page := source["page"]:
        if (printed := source.get("label")) and printed != str(page):
            yield Text("page\xa0{printed} (page\xa0{page} of the file)", printed=printed, page=page)
        else:
            yield Text("page\xa0{page}", page=page)
        if source.get("recognised"):
            yield Text("recognised text")
    elif source["section"] and source["kind"] == "published":
        yield Text("section “{section}”", section=source["section"])
    if source["rule"]:
        yield Text("rule\xa0{rule}", rule=source["rule"])


def _ruling(ruling: Mapping[str, Any], lang: str, board_is_shown: bool) -> list[Line]:
    rules, move = load(ruling["game"]), ruling["move"]
    before = rules.parse_position(ruling["before"])

    def picture(title: Text, position: Position, last: int | None = None) -> list[Line]:
        heading = Span(title.render(lang), "bold")
        return [[], [heading], *drawing.draw(position, terminal.width(), last)]

    title = Text("Before {move}", move=move) if ruling["after"] else Text("The position")
    lines = [] if board_is_shown else picture(title, before)
    if ruling["after"]:
        after = rules.parse_position(ruling["after"])
        landing = before.landing(rules.parse_move(move))
        lines += picture(Text("After {move}", move=move), after, landing)
    return lines
