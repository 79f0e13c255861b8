"""The `bincube` command."""

import signal
import sys

from ._native import run_command


def main() -> None:
    # Python would put Ctrl-C off until the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["bincube", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
