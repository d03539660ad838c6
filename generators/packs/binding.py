"""Setting a booklet a few pages at a time, and binding those into one PDF.

Typst needs several MB for each puzzle of a document, so a whole book would not fit a small machine.
"""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject

from generators.packs.look import Look, Part
from generators.packs.typesetting import clear_cache, typeset
from puzzles.language import translated

_PARTS_AT_A_TIME = 12


class Heading(NamedTuple):
    level: int
    title: str
    page: int


def bind(
    look: Look,
    body: Callable[[Look], Iterable[Part]],
    front: Callable[[Look, list[Heading]], Iterable[Part]] | None = None,
    front_pages: int = 0,
) -> bytes:
    """The `front` lists the headings of the `body`, so it is set last. `front_pages` guesses its length.

    If the guess is wrong, or the book proves so thick that it needs a wider inside margin, all is set again.
    """
    while True:
        writer, opening = PdfWriter(), PdfWriter()
        gc.collect()  # The pages of an earlier try refer to their writer, and would stay in memory.
        headings = _add_pages(writer, iter(body(look)), look, front_pages + 1)
        if front:
            _add_pages(opening, iter(front(look, headings)), look, 1)
        thicker = replace(look, page_count=max(look.page_count, len(opening.pages) + len(writer.pages)))
        if len(opening.pages) == front_pages and thicker.paper == look.paper:
            break
        look, front_pages = thicker, len(opening.pages)
    for place, page in enumerate(opening.pages):
        writer.insert_page(page, place)
    writer.metadata = None
    if not look.interior:
        writer.metadata = {"/Title": translated(look.title, look.lang), "/Author": look.author}
        _add_links(writer, headings)
    writer.write(stream := BytesIO())
    return stream.getvalue()


def _add_pages(writer: PdfWriter, parts: Iterator[Part], look: Look, first_page: int) -> list[Heading]:
    """Add the pages of `parts`. A batch ends where a part starts a page, and its rest joins the next."""
    headings: list[Heading] = []
    batch = list(islice(parts, _PARTS_AT_A_TIME))
    while batch:
        following = list(islice(parts, _PARTS_AT_A_TIME))
        chapter = next((each.title for each in reversed(headings) if each.level == 1), None)
        document = {"first_page": first_page + len(writer.pages), "chapter": chapter, "parts": batch}
        reader = PdfReader(BytesIO(typeset("booklet", look.settings | document, look.lang)))
        clear_cache()
        layout = json.loads(reader.metadata["/Subject"])  # type: ignore[index,arg-type]
        part_count, page_count = max([[0, 0], *layout["breaks"]]) if following else (len(batch), None)
        for page in reader.pages[:page_count]:
            writer.add_page(page)
        writer.reset_translation(reader)  # or the writer would keep the reader
        headings += [
            Heading(*each) for each in layout["headings"] if each[2] < first_page + len(writer.pages)
        ]
        batch = batch[part_count:] + following
    return headings


def _add_links(writer: PdfWriter, headings: list[Heading]) -> None:
    """Add bookmarks, and turn each link of the contents, which holds a page's number, to that page."""
    parents: dict[int, Any] = {0: None}
    for level, title, number in headings:
        parents[level] = writer.add_outline_item(
            title=title, page_number=number - 1, parent=parents[level - 1]
        )
    links: list[Any] = [link.get_object() for page in writer.pages for link in page.annotations or ()]
    for link in links:
        target = writer.pages[int(link.pop("/A").get_object()["/URI"]) - 1]
        link[NameObject("/Dest")] = ArrayObject([target.indirect_reference, NameObject("/Fit")])
