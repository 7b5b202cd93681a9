"""What can be read of a search that gives neither a path nor a cost: whether it finds the goal."""

from .answer_format import AnswerFormat
from .case import SearchCase
from .judge import Answer
from .replies import Reply


class YesOrNo(AnswerFormat):
    """The search returns True if there is a path."""

    def read(self, reply: Reply, case: SearchCase) -> Answer | None:
        """Yes for True, and else whatever would say "no path" in any other search."""
        return Answer(exists=True) if reply.shown == "True" else super().read(reply, case)

    def __str__(self) -> str:
        return "whether there is a path"


class ByExpansions(AnswerFormat):
    """Whatever the search returns is passed over."""

    def read(self, reply: Reply, case: SearchCase) -> Answer | None:
        """Yes if its expansions generate a goal."""
        if reply.failed:
            return super().read(reply, case)
        return Answer(exists=not case.generated_by(reply.order).isdisjoint(case.goals))

    def __str__(self) -> str:
        return "no more than whether its expansions reach the goal"
