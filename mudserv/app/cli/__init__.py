"""The `mudserv` command.

Each module here is a subcommand. Its docstring is its help, `configure(parser)` declares its
arguments, and `run(arguments)` returns its exit status or raises `OperatorError`. Only the one
that is asked for is imported.
"""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Final

from mudserv.app.problem import OperatorError, escape_unprintable_output

_INTERRUPTED: Final = 130
_UNREAD: Final = 141
"""As a shell reports SIGINT and SIGPIPE."""


def main(argv: Sequence[str] | None = None) -> int:
    escape_unprintable_output()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _UNREAD
    except (OperatorError, OSError) as problem:
        print(f"mudserv: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    try:
        arguments = _parser(words[0] if words else "").parse_args(words)
        return arguments.subcommand.run(arguments) or 0
    finally:
        print(end="", flush=True)


def _parser(wanted: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mudserv",
        description="Look after a MUD and its world.",
        epilog="To start the server: twistd -n --pidfile= mudserv",
    )
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    for name in [wanted] if wanted in names else names:
        module = importlib.import_module(f"{__name__}.{name}")
        about = module.__doc__ or ""
        subparser = subparsers.add_parser(
            name,
            help=about.partition("\n")[0],
            description=about,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        subparser.set_defaults(subcommand=module)
        module.configure(subparser)
    return parser
