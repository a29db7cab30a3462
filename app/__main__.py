"""Where the `starboard` command begins."""

import gc

OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""Imports and taps leave few cycles. Looking for them slows a start, and halts a full server."""


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from app import cli

    cli.main()


if __name__ == "__main__":
    main()
