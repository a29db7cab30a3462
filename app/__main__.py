"""Where the `starboard` command begins."""


def main() -> None:
    from app import cli  # Not at the top: the lab's worker process imports this module too.

    cli.main()


if __name__ == "__main__":
    main()
