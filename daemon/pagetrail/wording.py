"""Times and texts in words, for sentences and screens."""

from pagetrail.times import local_time

_QUOTED_CHARACTERS = 160
_BAR_WIDTH = 24


def quoted(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _QUOTED_CHARACTERS:
        start = text[:_QUOTED_CHARACTERS]
        whole_words = start.rpartition(" ")[0]
        text = (whole_words if len(whole_words) > _QUOTED_CHARACTERS // 2 else start) + "…"
    return f'"{text}"'


def duration_in_words(milliseconds: float) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    parts = [(hours, "h"), (minutes, "min")] if hours else [(minutes, "min"), (seconds, "s")]
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "less than a second"


def relative_time(time: int, now: int) -> str:
    """Within the hour as an age, and after that as a day and time that can be recognised."""
    seconds = (now - time) // 1000
    if 0 <= seconds < 3600:
        return f"{seconds // 60} min ago" if seconds >= 60 else f"{seconds} s ago"
    moment = local_time(time)
    days = (local_time(now).date() - moment.date()).days
    day = {0: "today", 1: "yesterday"}.get(days) or moment.strftime("%A" if 0 < days < 7 else "%Y-%m-%d")
    return f"{day} {moment:%H:%M}"


def size_in_words(size: float) -> str:
    for unit in ("bytes", "kB", "MB"):
        if size < 1000:
            return f"{size:.0f} {unit}"
        size /= 1000
    return f"{size:.1f} GB"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def progress_bar(share: float) -> str:
    return f"[{'#' * round(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:4.0%}"
