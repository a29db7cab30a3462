"""A position played without storage: commands, and every answer written out."""

import pytest

from app.engine.core.refusals import Refusal
from app.engine.core.words import plain
from app.engine.history.command_run import CommandRun


class Telling:
    def __init__(self, ruleset, position):
        self.ruleset, self.state = ruleset, position
        self.actions, self.facts, self.version, self.app_dice = (), [], 0, []
        self.do("start")

    def __getitem__(self, name):
        return self.state.units[name]

    def do(self, kind, /, *answers, **fields):
        """Give a command, then answer each question: a die, dice, an option, or a set of picks."""
        self.version += 1
        play = CommandRun(self.ruleset, self.state, self.actions, self.version, self._app_die)
        play.command(self.ruleset.read({"type": kind, **fields}), "referee")
        self.state, self.actions = play.state, tuple(play.actions.values())
        self.facts += [fact for finished in play.finished for fact in finished.facts]
        return self.answer(*answers)

    def _app_die(self, sides):
        return self.app_dice.pop(0)

    def answer(self, *answers):
        for given in answers:
            if isinstance(given, str):
                self.do("answer", question=self.question_id, option=given)
            elif isinstance(given, set):
                self.do("answer", question=self.question_id, picked=sorted(given))
            else:
                dice = [given] if isinstance(given, int) else given
                self.do("answer", question=self.question_id, dice=dice)
        return self

    def plot(self, **places):
        """Switches to the map, and puts each piece at its x, y and heading."""
        self.do("settings", settings={"table": "plotted"})
        for name, place in places.items():
            self.do("place", unit=name, **dict(zip(("x", "y", "heading"), place, strict=False)))
        return self.do("play_on") if self.state.to_place else self

    def where(self, name):
        place = self.state.markers()[name].place
        return round(place.x, 3), round(place.y, 3), round(place.heading, 3)

    def refused(self, why, kind, /, **fields):
        with pytest.raises(Refusal, match=why):
            self.do(kind, **fields)

    @property
    def question(self):
        return self.actions[0].questions[0].asked

    @property
    def question_id(self):
        return self.actions[0].question_id(self.actions[0].questions[0])

    @property
    def log(self):
        return "\n".join(f"{plain(fact.text)} {fact.detail}" for fact in self.facts)


def scores(story):
    return {side.id: side.score for side in story.state.sides.values()}
