"""One cell of the table."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    form: str
    """How to write it, such as `{:.1f} ms`."""
    most: float | None = None

    @property
    def target(self):
        return "" if self.most is None else self.form.format(self.most)

    @property
    def missed(self):
        return self.most is not None and self.value > self.most

    def __str__(self):
        return self.form.format(self.value) + " (missed)" * self.missed


MS, TIMES = "{:.0f} ms", "{:.2f}×"
