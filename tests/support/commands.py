"""Run `gui-gym` in this process, which saves the seconds that its imports take."""

import contextlib
import io
import logging
import os
import sys
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest

from gui_gym.cli import main
from gui_gym.core.registry import _registry


def cli(*arguments, cwd=None):
    """Use `processes.cli_process` where signals, stdio, the environment or a fresh import is the point."""
    words, out, errors = ["gui-gym", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        pytest.MonkeyPatch.context() as own,
        # As a new process, it knows no earlier command's tasks, and leaves none of its own.
        patch.dict(_registry.loaded().tasks),
        patch.dict(_registry.from_files, clear=True),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(errors),
        pytest.raises(SystemExit) as ending,
    ):
        own.chdir(cwd or os.curdir)
        own.setattr(sys, "argv", words)
        own.setattr(sys, "stdin", io.StringIO())
        own.setattr(sys, "path", list(sys.path))
        # pytest's handlers keep Python from printing warnings by itself.
        own.setattr(logging.getLogger("gui_gym"), "handlers", [logging.lastResort])
        main()
    return CompletedProcess(words, ending.value.code or 0, out.getvalue(), errors.getvalue())
