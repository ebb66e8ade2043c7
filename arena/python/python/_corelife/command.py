"""The `corelife` command."""

import os
import signal
import sys

from _corelife import native


def main() -> int:
    """Undo what Python did to this process, run the command, and return its exit code."""
    # A Ctrl-C that the parent ignores stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # As Rust does before `main`, so that no file that is opened later stands in for a closed standard stream.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)

    arguments = sys.argv[1:]
    if sys.platform == "win32":
        import glob

        # Windows leaves it to the program to expand `*.cl`.
        arguments = [path for argument in arguments for path in sorted(glob.glob(argument)) or [argument]]
    return native.run_command(["corelife", *arguments])
