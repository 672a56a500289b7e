"""Many games in step, so that Expert weighs all their positions in one go. That is several times as quick.

Its figures are those of `gin.analyse`, but for the rounding of the last digits.
"""

import itertools

from greenlet import getcurrent, greenlet

from gin.computer.expert import network, preferred, ranked, values

AT_ONCE = 128


def analysed(views):
    found = {}
    for picked_up in (False, True):
        if some := [at for at, view in enumerate(views) if (view.phase == "discard") == picked_up]:
            found |= zip(some, values.estimates(network.shipped(), [views[at] for at in some]), strict=True)
    return [ranked(view, *found[at]) for at, view in enumerate(views)]


def analyse(view):
    """For the jobs of `together`."""
    return getcurrent().parent.switch(view)


def expert(view, rng):
    return preferred(view, analyse(view))


def together(jobs):
    """The results of these calls, in the order in which they end."""
    jobs, answers = iter(jobs), {}
    while True:
        fresh = {greenlet(job): () for job in itertools.islice(jobs, AT_ONCE - len(answers))}
        if not (fresh or answers):
            return
        said = {job: job.switch(*answer) for job, answer in (answers | fresh).items()}
        yield from (result for job, result in said.items() if job.dead)
        asking = {job: view for job, view in said.items() if not job.dead}
        answers = {job: (found,) for job, found in zip(asking, analysed([*asking.values()]), strict=True)}
