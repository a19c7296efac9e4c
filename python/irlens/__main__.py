"""The `irlens` script, which hands its arguments to the command."""

import os
import subprocess
import sys

from ._command import IrlensError, command_line


def main() -> int:
    try:
        command = [*command_line(), *sys.argv[1:]]
    except IrlensError as error:
        print(f"irlens: {error}", file=sys.stderr)
        return 2
    if os.name == "posix":  # Signals then reach the command itself.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
