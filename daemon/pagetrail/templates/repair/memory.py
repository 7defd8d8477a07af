"""What written templates have matched before."""

from collections import defaultdict

from pagetrail.templates.learn.evidence import Evidence, merge

ENOUGH_SAMPLES = 4


class Memory:
    """Samples by step key. `fresh` holds those taken from the page being read, for the caller to keep."""

    def __init__(self) -> None:
        self.samples: defaultdict[str, list[Evidence]] = defaultdict(list)
        self.fresh: dict[str, Evidence] = {}

    def recall(self, key: str) -> Evidence | None:
        return merge(self.samples[key]) if self.samples[key] else None

    def wants(self, key: str) -> bool:
        return len(self.samples[key]) < ENOUGH_SAMPLES

    def turn_page(self) -> None:
        for key, sample in self.fresh.items():
            self.samples[key].append(sample)
        self.fresh = {}
