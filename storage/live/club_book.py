"""All of a club's results in memory, with the ratings that follow from them."""

from itertools import islice

from gin.club.ladder import last_matches
from gin.club.ratings import Ratings, ratings_of, with_result
from gin.club.result import ClubResult, State
from storage.replays import in_thread

_LATEST = 10
_FEW = 20  # results that are added one by one


class ClubBook:
    def __init__(self) -> None:
        self.results: dict[int, ClubResult] = {}  # by id, the last to change last
        self.latest: tuple[ClubResult, ...] = ()
        self.ratings: Ratings = {}
        self.played: dict[int, float] = {}  # when each member last did
        self.last = -1, 0  # the revision and the id of the last one taken
        self._outdated = False

    def take(self, results: list[ClubResult]) -> None:
        """New and changed ones, in the order of their revisions. Call `settle` after the last."""
        self._outdated |= len(results) > _FEW
        for result in results:
            replaced = self.results.pop(result.id, None)
            self.results[result.id], self.last = result, (result.revision, result.id)
            self._outdated |= bool(replaced and replaced.state is State.COUNTED)
            if not self._outdated:
                after = with_result(self.ratings, result)
                self.ratings, self._outdated = self.ratings if after is None else after, after is None
        if not self._outdated:
            self.played = last_matches(results, self.played)

    async def settle(self) -> None:
        if self._outdated:
            results = list(self.results.values())
            self.ratings, self.played = await in_thread(lambda: (ratings_of(results), last_matches(results)))
            self._outdated = False
        self.latest = tuple(
            islice((one for one in reversed(self.results.values()) if one.is_public), _LATEST)
        )
