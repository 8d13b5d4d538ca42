"""Says how to write each character in LaTeX, so that it prints without any extra package.

pdflatex, the usual program for LaTeX, accepts few characters beyond ASCII, and gives some such as %
and $ a special meaning. *Math mode* is the text between two $ signs.
"""

import unicodedata

_SMALL_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
)
# The signs that need math mode. Unicode has the small Greek letters in the order of their names.
_MATHS = {chr(code): f"\\{name}" for code, name in enumerate(_SMALL_GREEK.split(), start=ord("α"))}
_MATHS |= {
    "\N{GREEK SMALL LETTER OMICRON}": "o",
    "\N{MICRO SIGN}": r"\mu",
    "Γ": r"\Gamma",
    "Δ": r"\Delta",
    "Θ": r"\Theta",
    "Λ": r"\Lambda",
    "Ξ": r"\Xi",
    "Π": r"\Pi",
    "Σ": r"\Sigma",
    "Υ": r"\Upsilon",
    "Φ": r"\Phi",
    "Ψ": r"\Psi",
    "Ω": r"\Omega",
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "≈": r"\approx",
    "±": r"\pm",
    "×": r"\times",
    "÷": r"\div",
    "·": r"\cdot",
    "∞": r"\infty",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "°": r"^\circ",
    "−": "-",
    "⁻": "^-",
}
_MATHS |= {sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_MATHS |= {sign: f"^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}

# The LaTeX, outside math mode, for each character that cannot be written as it is.
_SIGNS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "–": "--",
    "—": "---",
    "“": "``",
    "”": "''",
    "‘": "{`}",
    "’": "'",
    "…": r"\ldots{}",
    "£": r"\pounds{}",
    "€": r"\texteuro{}",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "ı": r"\i{}",
}
_SIGNS |= {sign: f"\\{sign}" for sign in "&%$#_{}"}
# Without braces these would join what stands before them, such as the end of a table's row.
_SIGNS |= {sign: f"{{{sign}}}" for sign in "[*`"}
_SIGNS |= {sign: f"${maths}$" for sign, maths in _MATHS.items()}
# These Greek capitals have no command, because they look like Latin ones.
_SIGNS |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))

# The name of LaTeX's command for each accent.
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING DOT BELOW}": "d",
    "\N{COMBINING CEDILLA}": "c",
}


def latex_sign(character: str) -> str | None:
    """Return the LaTeX for one character, or None if LaTeX's own fonts lack it."""
    if character in _SIGNS:
        return _SIGNS[character]
    if character.isascii():
        return character
    # NFD splits a character such as é into its plain letter and its accents.
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        command = _ACCENTS[marks[0]]
        return f"\\{command}{{{letter}}}"
    return None
