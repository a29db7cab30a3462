"""Putting a question to the lab's process. Call it from a thread, never from the event loop."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any, TypeVar

from fastapi import FastAPI, HTTPException

from app.lab.questions import Question
from app.lab.worker import Unavailable, Worker

Q = TypeVar("Q", bound=Question)
A = TypeVar("A")

WORKER = Worker()


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    WORKER.interrupt()


def ask(function: Callable[[Q], A], question: Q) -> A:
    answer: A = _answer(function, question)
    return answer


@lru_cache(maxsize=128)
def _answer(function: Callable[[Any], Any], question: Question) -> Any:
    try:
        return WORKER.ask(function, question)
    except Unavailable as why:
        raise HTTPException(503, str(why), {"Retry-After": "2"}) from why
