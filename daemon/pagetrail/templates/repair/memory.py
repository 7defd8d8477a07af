"""Evidence for templates that were written by hand, gathered from what they match."""

from collections import defaultdict
from operator import itemgetter

from pagetrail.templates.evidence.merging import merge
from pagetrail.templates.evidence.model import Evidence

ENOUGH_SAMPLES = 4


class Memory:
    """What each rule matched on the first pages that it was applied to.

    `samples` are by the rule's key, with their pages' times. `fresh` holds those of the page being read, which
    was seen at `time`.
    """

    def __init__(self) -> None:
        self.samples: defaultdict[str, list[tuple[int, Evidence]]] = defaultdict(list)
        self.fresh: dict[str, Evidence] = {}
        self.time = 0
        self._merged: dict[tuple[str, int], Evidence] = {}

    def recall(self, key: str) -> Evidence | None:
        """The rule's evidence from earlier pages. A site drifts on, so later ones say nothing about this one."""
        earlier = [sample for time, sample in self.samples[key] if time < self.time]
        if earlier and (key, len(earlier)) not in self._merged:
            self._merged[key, len(earlier)] = merge(earlier)
        return self._merged.get((key, len(earlier)))

    def wants(self, key: str) -> bool:
        """Whether the rule needs a sample from the page being read."""
        samples = self.samples[key]
        return len(samples) < ENOUGH_SAMPLES and all(time != self.time for time, _ in samples)

    def turn_page(self) -> dict[str, Evidence]:
        """Keeps the fresh samples, and returns them."""
        fresh, self.fresh = self.fresh, {}
        for key, sample in fresh.items():
            self.samples[key] = sorted([*self.samples[key], (self.time, sample)], key=itemgetter(0))
            self._merged.clear()
        self.time += 1
        return fresh
