"""What selectors have matched: the evidence of those that were written by hand, and the values of all."""

from collections import defaultdict
from operator import itemgetter

from pagetrail.templates.evidence.digests import names_field
from pagetrail.templates.evidence.merging import merge_for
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

    def recall(self, key: str, field: str) -> Evidence | None:
        """The rule's evidence from earlier pages. A site drifts on, so later ones say nothing about this one."""
        earlier = self._earlier(key)
        if earlier and (key, len(earlier)) not in self._merged:
            self._merged[key, len(earlier)] = merge_for(field, earlier)
        return self._merged.get((key, len(earlier)))

    def under_its_name(self, key: str, field: str) -> Evidence | None:
        """A sample from any time whose label is the field's name, which shows what the rule's author meant."""
        return next((sample for _, sample in self.samples[key] if names_field(sample.label, field)), None)

    def known(self, key: str) -> frozenset[int]:
        """The digests of the values that the rule gave on earlier pages."""
        return frozenset(digest for sample in self._earlier(key) for digest in sample.known)

    def _earlier(self, key: str) -> list[Evidence]:
        return [sample for time, sample in self.samples[key] if time < self.time]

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
