"""The command line. Each command asks the desk and prints the answer."""

import atexit
import gc
import os
import sys

from claimdesk import ClaimdeskError, Refused
from claimdesk_console.cli.commands import application
from claimdesk_console.cli.encoding import restart_in_utf8


def main() -> None:
    restart_in_utf8()
    # Imports and scans make many objects and few cycles, and none need be found on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        application(sys.argv[1:])(prog_name="claimdesk")
    except ClaimdeskError as error:
        _fail(str(error), 3 if isinstance(error, Refused) else 2)
    except OSError as error:
        # Standard output may be what failed, and Python must not flush to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # then the reader, such as `head`, has left
            _fail(f"{error}. Put that right and try again.", 2)


def _fail(message: str, status: int) -> None:
    from claimdesk_console.cli.output import say

    say(f"claimdesk: {message}")
    sys.exit(status)
