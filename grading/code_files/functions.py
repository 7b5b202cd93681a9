"""The functions that a class was set, and the verdict on one author's version of one."""

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, Self

from ...puzzles.errors import ContradictionError, InputError, flag, require_choice
from ..solvers.choices import PROMISES, REACHABLE
from ..solvers.result import SolverFailure, SolverReport
from ..solvers.search.discovery import FindsNoPath
from ..solvers.search.properties import promised_properties
from ..solvers.search.searches import algorithm_of_name, promise_of_name
from ..solvers.verify import verify_solver
from ..solvers.worker import CannotLoad, hosting
from .sandbox import Limited, Overtime

_FORM = re.compile(r"(?P<file>.+\.py):(?P<name>[\w.]+)(=(?P<algorithm>.+))?")
_COPY_NUMBER = r"(-\d+| ?\(\d+\))?"  # Canvas's, or a browser's.
_LONGEST_MESSAGE = 2000


@dataclass(frozen=True)
class SetFunction:
    """A function that every author was to write. ``algorithm`` is there if it was stated."""

    file: str
    name: str
    algorithm: str | None
    promise: str | None

    @classmethod
    def parse(cls, text: str, algorithm: str | None, claims: str | None) -> Self:
        """Read FILE.py:NAME[=ALGORITHM], with this algorithm if it names none."""
        if not (isinstance(text, str) and (parts := _FORM.fullmatch(text))):
            raise InputError(f"function: expected FILE.py:NAME[=ALGORITHM], found {text!r}")
        file, name, algorithm = parts["file"], parts["name"], parts["algorithm"] or algorithm
        if algorithm is not None:
            require_choice("algorithm", algorithm, PROMISES)
        promise = PROMISES[algorithm] if algorithm else promise_of_name(name)
        if claims:
            require_choice(f"{flag('claims')} for a class", claims, ["reachable"])
            promise = REACHABLE
        return cls(PurePosixPath(file).as_posix(), name, algorithm, promise)

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"

    @property
    def properties(self) -> list[str]:
        """Those that earn a point. Only a known algorithm has an order."""
        has_order = self.algorithm or algorithm_of_name(self.name)
        return [name for name in promised_properties(self.promise) if has_order or name != "order"]

    def is_in(self, path: str) -> bool:
        """Whether this may be its file, in any folder and letter case, or a numbered copy."""
        stem = re.escape(self.file.removesuffix(".py"))
        return bool(re.search(rf"(?i)(^|/){stem}{_COPY_NUMBER}\.py$", path))

    def unrun(self, code: str, message: str, drawing: str = "") -> SolverReport:
        """The report on a version that never came to the cases."""
        lost = () if code == "unchecked" else ("finds-a-path",)
        failure = SolverFailure(
            code, 1, None, None, None, None, message, None, False, drawing, properties=lost
        )
        verdicts = {name: False if name in lost else None for name in self.properties}
        return SolverReport(0, 0, (failure,), (), (), properties=verdicts)

    def verify(self, path: str, host: Limited, options: dict[str, Any]) -> SolverReport:
        """Test the version at this path of the host's work. Only the teacher's mistakes raise."""
        hosted = hosting.set(host)
        try:
            solver = f"{host.work / path}:{self.name}"
            report = verify_solver("search", solver, algorithm=self.algorithm, **options)
        except FindsNoPath as error:
            report = self.unrun("finds-no-path", error.outcome, error.drawing)
        except CannotLoad as error:
            report = self.unrun("not-loaded", str(error))
        except Overtime as error:
            advice = f"lower {flag('cases')}, or raise {flag('timeout')}"
            report = self.unrun("unchecked", f"{error}; {advice}")
        except Exception as error:  # Whatever one author's code sends, the class goes on.
            if isinstance(error, ContradictionError) or not host.has_started:
                raise
            report = self.unrun("unchecked", self._with_flags_to_try(error))
        finally:
            hosting.reset(hosted)
        failures = (replace(one, message=_tidy(one.message, host.work)) for one in report.failures)
        notes = (_tidy(note, host.work) for note in report.notes)
        return replace(report, failures=tuple(failures), notes=tuple(notes))

    def _with_flags_to_try(self, error: Exception) -> str:
        """A refusal, without its command's start, as that would run the code with no sandbox."""
        if not isinstance(error, InputError):
            return f"its replies could not be read ({type(error).__name__}: {error})"
        reason, found, command = str(error).rpartition("boardproof test search ")
        if not found:
            return command
        return f"{reason}--function {self}" + re.sub(r"^('[^']*'|\S*)", "", command)


def _tidy(message: object, work: Path) -> str:
    """A message that may quote the code, cut short and without the place of our copy."""
    return str(message).replace(f"{work}/", "")[:_LONGEST_MESSAGE]
