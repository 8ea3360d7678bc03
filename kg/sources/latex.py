"""Turning the LaTeX in BibTeX fields into text."""

import logging
import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pylatexenc.latexwalker import LatexWalkerError

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())

_CONTEXT = get_default_latex_context_db()
_CONTEXT.add_context_category(
    "bibliographies",
    prepend=True,
    macros=[
        MacroTextSpec(name, text)
        for name, text in {
            "i": "i",  # the dotless i only makes room for an accent; alone it is restored below
            "textquotesingle": "'",
            "textbraceleft": "\1",
            "textbraceright": "\2",
            "textless": "<",
            "textgreater": ">",
            "TeX": "TeX",
            "LaTeX": "LaTeX",
            "BibTeX": "BibTeX",
        }.items()
    ],
)
_CONVERTER = LatexNodes2Text(_CONTEXT, math_mode="text")
_ESCAPED = re.compile(r"\\([&%#_$])")
# One command with its simple argument. The converter is slow, so it sees only these, and each only once.
_ACCENT = r"""\\(?:[`'^"~=.]\s?|[bcdHkrtuv](?![A-Za-z])\s?)"""
_LETTER = r"(?:\{\s?\\?\w{1,2}\s?(?:\{\})?\}|\\[ij]\b\s?|\w)"
_COMMAND = re.compile(rf"{_ACCENT}(?:\{{{_ACCENT}{_LETTER}\}}|{_LETTER})|\\[A-Za-z]{{1,40}}(?:\{{\}}| )?|\\[^{{}}]")
# Control characters stand in for the braces and tildes that are meant as text.
_PLAIN = str.maketrans({"{": None, "}": None, "~": " ", "\1": "{", "\2": "}", "\3": "~"})
_MATH = re.compile(r"(?<!\\)\$([^$\s](?:[^$]{0,200}[^$\s\\])?)\$")


def to_text(latex: str) -> str:
    if "$" in latex:
        latex = _MATH.sub(lambda math: re.sub(r"(?<!\\)[_^]", "", math[1]), latex)
    if "\\" in latex:
        latex = _COMMAND.sub(lambda command: _command(command[0]), latex).replace("\\{", "\1").replace("\\}", "\2")
    if "{" in latex or "~" in latex or "\1" in latex or "\2" in latex or "\3" in latex:
        latex = latex.translate(_PLAIN)
    return latex.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”")


@lru_cache(maxsize=4096)
def _command(command: str) -> str:
    if escaped := _ESCAPED.fullmatch(command):
        return escaped[1]
    name = command[1:].rstrip("{} ")
    if name == "i":
        return "ı"
    try:
        # Font commands are left with an empty argument here, and their real one stays in the text.
        text = _CONVERTER.latex_to_text(command + "{}{}")
    except (LatexWalkerError, IndexError, KeyError, TypeError, ValueError, AttributeError):
        return ""
    return text.replace("~", "\3")
