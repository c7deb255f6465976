"""The `tensorc` command: starts the program that an installed package carries."""

import os
import pathlib
import sys


def main() -> None:
    os.execv(pathlib.Path(__file__).parent / "bin" / "tensorc", ["tensorc", *sys.argv[1:]])


if __name__ == "__main__":
    main()
