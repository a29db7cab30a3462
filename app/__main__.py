"""Where the `starboard` command begins."""

import gc


def main() -> None:
    gc.disable()  # Imports leave little garbage, and looking for it takes a sixth of their time.
    from app import cli  # Not at the top: the lab's worker process imports this module too.

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
