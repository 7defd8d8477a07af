"""Estimates where elements are drawn."""

from pagetrail.page.markup.styles import Look
from pagetrail.page.tree import PageTree


def estimate_boxes(page: PageTree, looks: list[Look]) -> tuple[list[int], list[int], list[int], list[int]]:
    return [0] * len(page), [10] * len(page), [1366] * len(page), [20] * len(page)
