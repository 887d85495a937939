"""The command line. Each command asks the desk and prints the answer."""

import atexit
import gc
import os
import sys

from claimdesk import ClaimdeskError, Refused
from claimdesk_console.cli.commands import application


def main() -> None:
    # Imports and scans make many objects and few cycles, and none need be found on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        application(sys.argv[1:])(prog_name="claimdesk")
    except ClaimdeskError as error:
        from claimdesk_console.cli.output import say

        say(f"claimdesk: {error}")
        sys.exit(3 if isinstance(error, Refused) else 2)
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python must not flush to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
