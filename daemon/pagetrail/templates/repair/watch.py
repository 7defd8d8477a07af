"""stub"""


class DriftWatch:
    def __init__(self, page, memory):
        self.drifts = []

    def review(self, step, scopes, results):
        return results, False

    def find_rows(self, step, scope):
        return None
