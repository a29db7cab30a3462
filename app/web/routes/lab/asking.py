"""Putting a question to the lab's process. Call it from a thread, never from the event loop."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import TypeVar

from fastapi import FastAPI, HTTPException

from app.lab.questions import Question
from app.worker import Unavailable, Worker

Q = TypeVar("Q", bound=Question)
A = TypeVar("A")

WORKER = Worker("The lab")


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    WORKER.stop()


def asking(function: Callable[[Q], A]) -> Callable[[Q], A]:
    """The same function, worked out in the lab's process. Its latest answers are kept."""

    @lru_cache(maxsize=32)
    def ask(question: Q) -> A:
        try:
            return WORKER.ask(function, question)
        except Unavailable as why:
            raise HTTPException(503, str(why), {"Retry-After": "2"}) from why

    return ask
