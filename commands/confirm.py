"""``boardproof confirm``: check a certificate that ``board`` wrote."""

from functools import partial
from typing import Any

import click

from ..puzzles.errors import InputError
from ..report.text.board import show_confirmation
from ..report.text.terminal import Terminal
from ._flags import input_argument, strides_option
from ._reading import reading_flags
from ._running import Exit, json_flag, present, refuse_flags, with_terminal


@click.command()
@input_argument("certificate")
@input_argument("file", required=False)
@strides_option
@reading_flags("capacity")
@json_flag
@with_terminal
def confirm(
    terminal: Terminal,
    stated: dict[str, Any],
    certificate: str,
    file: str | None,
    strides: tuple[int, ...] | None,
) -> Exit:
    """Re-prove the certificate that 'board --certificate' wrote.

    The certificate holds its own board. With FILE, it must be the board of that file, with the
    strides of --strides.
    """
    from ..formats.files import read_board
    from ..solve.confirmation import confirm_certificate

    if file is None:
        refuse_flags(["strides", *stated], "describes the board of FILE; name that file too")
    if certificate == file == "-":
        raise InputError("only one of CERTIFICATE and FILE can be standard input")
    board = None if file is None else read_board(file, strides=strides, **stated)
    terminal.progress("checking the certificate")
    result = confirm_certificate(certificate, board)
    return present(terminal, result, partial(show_confirmation, file=file))
