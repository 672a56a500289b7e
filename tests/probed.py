"""The game with routes that tell of its collections, its event loop and its garbage.

It uses only what every release has, so with PYTHONPATH it runs any checkout.
"""

import asyncio
import gc
import sys
import time
from importlib import import_module
from pathlib import Path
from types import FunctionType, MethodType

import rustworkx

import app as game


class Longest:
    """Of stretches on one thread, the most milliseconds that one took, in CPU time and on the clock."""

    def __init__(self):
        self.cpu = self.wall = 0.0
        self.long_ones = 0
        self.start()

    def start(self):
        self._started = time.thread_time(), time.perf_counter()

    def stop(self):
        cpu, wall = time.thread_time() - self._started[0], time.perf_counter() - self._started[1]
        self.cpu, self.wall = max(self.cpu, 1e3 * cpu), max(self.wall, 1e3 * wall)
        self.long_ones += wall > 0.1
        return 1e3 * cpu, 1e3 * wall

    def take(self):
        found, self.cpu, self.wall = (self.cpu, self.wall), 0.0, 0.0
        return found


def name_of(one):
    named = one if isinstance(one, FunctionType | MethodType) else type(one)
    return f"{named.__module__}.{named.__qualname__}"


def cycles_among(objects):
    places, graph = {id(one): place for place, one in enumerate(objects)}, rustworkx.PyDiGraph()
    graph.add_nodes_from(objects)
    for place, one in enumerate(objects):
        referents = (places[id(other)] for other in gc.get_referents(one) if id(other) in places)
        graph.add_edges_from_no_data([(place, other) for other in referents])
    groups = rustworkx.strongly_connected_components(graph)
    return [[objects[place] for place in group] for group in groups if len(group) > 1]


def add_probes():
    from nicegui import Client, app, ui

    [memory] = Path(game.__file__).parent.glob("ui/*/memory.py")
    collector = import_module(f"ui.{memory.parent.name}.memory").Collector

    collections, steps, stretches = Longest(), Longest(), []

    def timed(collect):
        def step(self):
            steps.start()
            collect(self)
            steps.stop()

        return step

    # What the game does around a collection stops the tables too.
    for name, method in list(vars(collector).items()):
        if name.startswith("collect"):
            setattr(collector, name, timed(method))

    @app.get("/probe/collections")
    async def longest_collection():
        """Since the last request."""
        cpu, wall = map(max, collections.take(), steps.take())
        pauses, steps.long_ones = steps.long_ones, 0
        return {"cpu": cpu, "wall": wall, "over 100 ms": pauses}

    @app.get("/probe/loop")
    async def longest_stretch(anew: bool = False):
        """The first request starts a timer for every millisecond. A stretch is what lies between two."""
        if not stretches:
            stretches.append((0, 0))
            tick(Longest())
        cpu, wall = stretches[0]
        if anew:
            stretches[0] = 0, 0
        return {"cpu": cpu, "wall": wall}

    def tick(stretch):
        stretches[0] = max(stretches[0], stretch.stop())
        stretch.start()
        asyncio.get_running_loop().call_later(0.001, tick, stretch)

    @app.get("/probe/pages")
    async def pages():
        return list(Client.page_routes.values())

    @app.get("/probe/open")
    async def still_open():
        """Pages, and work that closed ones have not ended yet."""
        names = [task.get_name() for task in asyncio.all_tasks()]
        return len(Client.instances) + names.count("closed tab")

    @app.get("/probe/outboxes")
    async def what_outboxes_wait_in():
        def innermost(waiting):
            inner = getattr(waiting, "cr_await", None)
            return innermost(inner) if asyncio.iscoroutine(inner) else waiting.__name__

        tasks = (task for task in asyncio.all_tasks() if task.get_name().startswith("outbox"))
        return [innermost(task.get_coro()) for task in tasks]

    @app.get("/probe/parts")
    async def parts_of_pages():
        """How many pages and elements there are, garbage or not."""
        gc.unfreeze()
        count = sum(issubclass(type(one), Client | ui.element) for one in gc.get_objects())
        gc.freeze()
        return count

    @app.get("/probe/keep-garbage")
    async def keep_garbage():
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        gc.set_debug(gc.DEBUG_SAVEALL)

    @app.get("/probe/garbage")
    async def garbage():
        """Each cycle since then, as the names of what it leads through. They are freed."""
        gc.unfreeze()
        gc.collect()
        gc.set_debug(0)
        found = [sorted(set(map(name_of, cycle))) for cycle in cycles_among(gc.garbage)]
        gc.garbage.clear()
        gc.collect()
        return found

    gc.callbacks.append(lambda phase, _: collections.start() if phase == "start" else collections.stop())


if __name__ == "__main__":
    gc.disable()  # as the game does before it imports NiceGUI
    add_probes()
    sys.exit(game.main())
