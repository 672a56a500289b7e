"""Many games in step, so that Expert weighs all their positions in one go. That is several times as quick.

Its figures are those of `gin.analyse`, but for the rounding of the last digits.
"""

import itertools
from collections import defaultdict

from greenlet import getcurrent, greenlet

from gin.computer.expert import network, preferred, ranked, values

AT_ONCE = 128


def analysed(views, brains=None):
    """`brains` has the weights for each view, or None for the shipped ones."""
    found, batches = {}, defaultdict(list)
    brains = brains or [None] * len(views)
    for at, view in enumerate(views):
        batches[id(brains[at]), view.phase == "discard"].append(at)
    for some in batches.values():
        estimates = values.estimates(brains[some[0]] or network.shipped(), [views[at] for at in some])
        found |= zip(some, estimates, strict=True)
    return [ranked(view, *found[at]) for at, view in enumerate(views)]


def analyse(view, brain=None):
    """For the jobs of `together`."""
    return getcurrent().parent.switch(view, brain)


def expert(view, rng, brain=None):
    return preferred(view, analyse(view, brain))


def together(jobs):
    """The results of these calls, in the order in which they end."""
    jobs, answers = iter(jobs), {}
    while True:
        fresh = {greenlet(job): () for job in itertools.islice(jobs, AT_ONCE - len(answers))}
        if not (fresh or answers):
            return
        said = {job: job.switch(*answer) for job, answer in (answers | fresh).items()}
        yield from (result for job, result in said.items() if job.dead)
        asking = [job for job in said if not job.dead]
        found = analysed([said[job][0] for job in asking], [said[job][1] for job in asking])
        answers = {job: (one,) for job, one in zip(asking, found, strict=True)}
