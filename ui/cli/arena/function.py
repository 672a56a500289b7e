"""A bot that is a Python function. Run as a program, this keeps its hangs and crashes from the arena."""

import base64
import importlib
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable

from gin import Move, View
from gin.arena.playing import ArenaError, Fault

FAULT = "!"  # begins an answer that is no move


def _imported(name: str) -> Callable[[View], Move | str]:
    """Raises ArenaError. The function that it gives raises Fault."""
    module, _, function = name.partition(":")
    sys.path.insert(0, os.getcwd())
    try:
        bot = getattr(importlib.import_module(module.removesuffix(".py")), function, None)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"cannot import {module}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise ArenaError(f"{module} has no function named {function}")

    def move(view: View) -> Move | str:
        try:
            answer = bot(view)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise Fault(
                f"raised {type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            ) from None
        if not isinstance(answer, Move | str):
            raise Fault(f"returned {answer!r}; return a gin.Move or its text")
        return answer

    return move


def question(view: View, seed: int | None) -> bytes:
    """With a `seed` for the random module."""
    return base64.b64encode(pickle.dumps((view, seed))) + b"\n"


def serve(name: str) -> None:
    answers, bot = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace"), None
    os.dup2(2, 1)  # for what the bot prints
    for line in sys.stdin.buffer:
        view, seed = pickle.loads(base64.b64decode(line))
        try:
            bot = bot or _imported(name)
            if seed is not None:
                random.seed(seed)
            answer = str(bot(view))
        except (ArenaError, Fault) as fault:
            answer = f"{FAULT}{fault}"
        print(
            " ".join(answer.split()).encode(errors="replace")[:400].decode(errors="ignore"),
            file=answers,
            flush=True,
        )
