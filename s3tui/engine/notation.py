"""The numbers in a roll as people type them, in any system."""

import re

_TERM = "[+-]{1,2}[0-9]{1,9}"
TERMS = f"(?:{_TERM}){{0,20}}"
"""Any modifiers, as in `+2-1` or `+-1`."""
SUM = f"[+-]?[0-9]{{1,9}}{TERMS}"
# Dashes from typeset text, and the wide forms that an input method gives.
_PLAIN = {ord(dash): "-" for dash in "−‐‑‒–—﹣"} | {
    c: chr(c - 0xFEE0) for c in range(0xFF01, 0xFF5F)
}


def tidy(typed: str) -> str:
    """Returns typed text in plain characters, with no spaces around `+`, `-`, `,`, `/` or `=`."""
    return re.sub(" ?([-+,/=]) ?", r"\1", " ".join(typed.translate(_PLAIN).split()))


def sum_of(terms: str) -> int:
    """Adds up the signed numbers in text that `SUM` or `TERMS` matched."""
    found = re.findall("([+-]*)([0-9]+)", terms)
    return sum(int(digits) * (-1 if signs.count("-") % 2 else 1) for signs, digits in found)
