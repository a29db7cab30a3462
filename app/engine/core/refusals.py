"""The ways in which a command is turned down. None of them changes the game."""

from app.engine.core.words import plain


class Refusal(Exception):
    """Carries one sentence that a player can act on."""

    def __init__(self, sentence: str) -> None:
        super().__init__(plain(sentence))
        self.sentence = sentence


class Malformed(Refusal):
    """It could never be right: an impossible die, a name too long, an unknown option."""


class Forbidden(Refusal):
    """It is somebody else's command to give."""


class AgainstTheRules(Refusal):
    """A rule forbids it now. The referee may overrule."""


class IllegalOrder(AgainstTheRules):
    """Overruled, it counts as none, unless it is to be carried out `as_written`."""


class Gone(Refusal):
    """Its moment, unit or question is not there, so there is nothing to overrule."""
