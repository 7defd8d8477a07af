"""The process that answers queries. It ends with its input."""

import io
import os
import re
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import msgspec
from pyoxigraph import NamedNode, QueryResultsFormat, QuerySolutions, QueryTriples, RdfFormat, Store

from pagetrail.errors import PagetrailError
from pagetrail.home import Home
from pagetrail.rdf.vocabulary import PREFIXES
from pagetrail.sparql.index import Index
from pagetrail.sparql.messages import HEAD, AnswerPart, Question
from pagetrail.spreadsheet import csv_lines
from pagetrail.storage.faults import STORAGE_ERRORS
from pagetrail.storage.locks import holding
from pagetrail.tuning import give_way

_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)(00[4-7][0-9A-Fa-f])")
_UPDATE = re.compile(r"\b(insert|delete|load|clear|drop|create|copy|move|add)\s", re.IGNORECASE)


def send(kind: AnswerPart, payload: bytes = b"") -> None:
    sys.stdout.buffer.write(HEAD.pack(kind, len(payload)) + payload)
    sys.stdout.buffer.flush()


class _Frames(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        send(AnswerPart.DATA, bytes(data))
        return len(data)


def answer(store: Store, question: Question) -> None:
    _refuse_service(question.query)
    dataset: dict[str, Any] = {}
    if question.default_graphs or question.named_graphs:
        dataset["default_graph"] = list(map(NamedNode, question.default_graphs))
        dataset["named_graphs"] = list(map(NamedNode, question.named_graphs))
    result: Any = store.query(question.query, prefixes=PREFIXES, **dataset)
    formats: Any = RdfFormat if isinstance(result, QueryTriples) else QueryResultsFormat
    usual = RdfFormat.TURTLE if formats is RdfFormat else QueryResultsFormat.JSON
    chosen = next(filter(None, map(formats.from_media_type, question.accept)), usual)
    send(AnswerPart.MEDIA_TYPE, chosen.media_type.encode())
    with io.BufferedWriter(_Frames(), 65_536) as output:
        if question.spreadsheet and isinstance(result, QuerySolutions) and chosen == QueryResultsFormat.CSV:
            rows = ([getattr(term, "value", term) for term in row] for row in result)
            output.writelines(csv_lines([variable.value for variable in result.variables], rows))
        else:
            result.serialize(output, chosen)


def _answer_from(index: Index, question: Question) -> None:
    try:
        store = index.updated(lambda left: send(AnswerPart.LOADING, b"%d" % left))
        send(AnswerPart.STARTED)
        answer(store, question)
    except (OSError, RuntimeError) as error:
        # The store's own checksums find what the disk has changed unseen.
        if "corruption" in str(error).lower():
            index.discard()
            raise PagetrailError("the index was damaged, and the next query rebuilds it") from None
        raise


def _refuse_service(query: str) -> None:
    """Misspelling the word breaks a query only where it is the keyword, so the real parser decides."""
    plain = _ESCAPED_LETTER.sub(
        lambda escape: letter if (letter := chr(int(escape[1], 16))).isalpha() else escape[0], query
    )
    misspelt, count = re.subn("(servic)e", r"\1x", plain, flags=re.IGNORECASE)
    try:
        if count:
            Store().query(misspelt, prefixes=PREFIXES)
    except SyntaxError as error:
        raise PagetrailError(f"SERVICE is not allowed, since Pagetrail contacts nothing. Otherwise: {error}") from None


def _listen(questions: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        questions.put(line)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    give_way()
    home = Home(Path(sys.argv[1]))
    index, questions = Index(home), SimpleQueue[bytes]()
    Thread(target=_listen, args=[questions], daemon=True).start()
    while True:
        question = msgspec.json.decode(questions.get(), type=Question)
        try:
            with holding(home, "sparql"):
                _answer_from(index, question)
            send(AnswerPart.DONE)
        except SyntaxError as error:
            remark = " Updates are not allowed." if _UPDATE.search(question.query) else ""
            send(AnswerPart.FAILED, f"the query is not valid SPARQL: {str(error)[:300]}.{remark}".encode())
        except (PagetrailError, ValueError, RuntimeError, *STORAGE_ERRORS) as error:
            send(AnswerPart.FAILED, str(error)[:500].encode())


if __name__ == "__main__":
    main()
