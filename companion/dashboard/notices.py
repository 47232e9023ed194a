"""The strips under the headline: the referee's question, and whatever needs a look."""

from rich.columns import Columns
from rich.console import Group
from rich.text import Text
from textual.content import Content
from textual.widgets import Static

from companion.contracts.table import Question
from companion.dashboard.menu import NUMBER_KEYS
from companion.dashboard.words import key_tip, text
from companion.text import plain

MOST_NOTICES = 2
"""The rest wait until these are put right. Raising it leaves less room for the table."""


class QuestionStrip(Static):
    _question: Question | None = None

    def show(self, question: Question | None) -> None:
        if question == self._question:
            return
        self._question = question
        self.display = question is not None
        if question is not None:
            keyed = [(key, plain(answer.text)) for key, answer in zip(NUMBER_KEYS, question.answers, strict=False)]
            if rest := question.answers[len(keyed) :]:
                keyed.append(("0", plain(rest[0].text) if len(rest) == 1 else "another…"))
            answers = [Text.assemble((f" {key} ", "bold reverse"), f" {label}") for key, label in keyed]
            self.update(Group(Text(plain(question.text), "bold"), Columns(answers, padding=(0, 3))))


class NoticeStrip(Static):
    _notices: tuple[str, ...] = ()

    def show(self, notices: tuple[str, ...]) -> None:
        if notices == self._notices:
            return
        self._notices = notices
        self.display = bool(notices)
        shown = Content("\n").join(text(f"▲ {notice}") for notice in notices[:MOST_NOTICES])
        more = len(notices) - MOST_NOTICES
        self.update(Content.assemble(shown, f" ({more} more: ", key_tip("W", "shows all"), ")") if more > 0 else shown)
