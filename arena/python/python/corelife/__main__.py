"""`python -m corelife` is the command, for when the folder of scripts is not on the PATH."""

import sys

from _corelife.command import main

if __name__ == "__main__":
    sys.exit(main())
