"""Taking a code out of what it was pasted in: quotes, bold type or a link to our page."""

import re
import unicodedata
from urllib.parse import unquote

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff\x1a]")
_QUOTES = re.compile("[\"'`*\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb]")
_LINK = re.compile(r"\S*#/\w+/([^\s?]+)\S*")


def bare_code(text: str) -> str:
    text = _QUOTES.sub("", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))).strip()
    return unquote(link[1]) if (link := _LINK.fullmatch(text)) else text.partition("#")[0]
