"""Keeps passwords and tokens out of a trace. They are recognized by their names or by their form."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

HIDDEN = "***"

# These match the end of a secret's name. A weak name also has harmless uses, as in `--key image`.
_STRONG = (r"token|secret|passw(?:or)?d|passphrase|(?<![a-z])pwd?|(?<![a-z])auth|authorization|credentials?|cookie|"
           r"webhook(?:[-_]?url)?|(?:api|access|private|secret|licen[cs]e)[-_. ]?key")
_WEAK = r"(?<![a-z])(?:key|pass|user|login)"
_NAME = rf"(?:(?P<strong>{_STRONG})|{_WEAK})"
_NAME_ALONE = re.compile(rf"{_NAME}$", re.IGNORECASE)
_NAME_AND_VALUE = re.compile(rf"""(?P<start>{_NAME}["']?(?:\s?[=:]\s?|\ is\ )|(?P<scheme>Bearer\ ))
                                  (?P<value>"[^"]*"|'[^']*'|(?:Bearer\ |Basic\ |Token\ )?[^\s"',;&]+)""", re.IGNORECASE | re.VERBOSE)
# This matches the code before the value of a variable, a dict key, a keyword argument or a call.
_NAME_IN_CODE = re.compile(rf"""{_NAME}["'\]]*\s*(?::\s*\w+\s*)?[=:,(]=?[\s(\[]*[bfr]{{0,2}}$""", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"[\s,+]*[bfr]{0,2}")
_LITERAL = re.compile(r"""#[^\n]*|(?P<number>\b\d{5,}\b)|(?P<quote>"{3}|'{3}|"|')(?P<text>(?:\\.|[^\\])*?)(?P=quote)""", re.DOTALL)

_SWITCH = re.compile(r"true|false|none|null|yes|no|on|off|[\d.]{0,4}", re.IGNORECASE)
_URL_USER = re.compile(r"(?<=://)[^/\s]+(?=@)|(?<![\w.:/-])[\w.-]+:[^\s:/@]+(?=@[a-z])")
_URL_QUERY = re.compile(r"(://[^\s?:]+(?::\d[^\s?:]*)?\?)[^\s\"']+")
_BETWEEN_SPACES = re.compile(r"[^\s\"']+")
_WORD = re.compile(r"[A-Za-z0-9_+-]{20,}")
_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_BASE64_KEY = re.compile(r"(?<![\w/+.-])[A-Za-z0-9/+]{40,}(?![\w/+.-])")

# A shorter secret would also match inside ordinary words.
_SHORTEST_KNOWN_SECRET = 6
_SHORTEST_PASSWORD = 8


def _could_be_password(text: str) -> bool:
    is_prose = re.fullmatch(r"[A-Za-z_.,]*", text) or re.search(r"\s", text)
    return len(text) >= _SHORTEST_PASSWORD and not is_prose and not os.path.exists(text)


def _is_secret(name: re.Match[str] | None, value: str) -> bool:
    """`name` is the regex match of the value's name, or None if the name does not suggest a secret."""
    if name is None or _SWITCH.fullmatch(value) or os.path.exists(value):
        return False
    return bool(name["strong"]) or _could_be_password(value)


def _is_random(letters: str) -> bool:
    """Words and numbers have long runs of one kind of character, whereas a key changes kind every two or three characters."""
    shortest_key, longest_mean_run = 20, 3.2
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", letters)
    return len(letters) >= shortest_key and len("".join(runs)) < longest_mean_run * len(runs)


def _hide_if_key(match: re.Match[str]) -> str:
    shortest_non_word = 32
    is_key = _UUID.search(match[0]) or any(len(part) >= shortest_non_word or _is_random(part) for part in re.split("[_+-]", match[0]))
    return HIDDEN if is_key else match[0]


def _hide_if_random(match: re.Match[str]) -> str:
    return HIDDEN if _is_random(match[0]) else match[0]


def _hide_keys_unless_file(match: re.Match[str]) -> str:
    """Datasets name their files by hashes, which look like keys."""
    text = match[0]
    without_keys = _WORD.sub(_hide_if_key, _BASE64_KEY.sub(_hide_if_random, text))
    is_file = without_keys != text and os.path.exists(text.rpartition("=")[2])
    return text if is_file else without_keys


def _hide_if_secret_value(match: re.Match[str]) -> str:
    is_secret = match["scheme"] or _is_secret(match, match["value"].strip("\"'"))
    return match["start"] + HIDDEN if is_secret else match[0]


def _secret_options(arguments: Sequence[str]) -> dict[int, str]:
    """Returns the secret values by position, as in `--password X`, `wandb.api_key=X` and yacs's `DB.PASSWORD X`."""
    secrets = {}
    for position, word in enumerate(arguments):
        name, _, value = word.partition("=")
        before = arguments[position - 1] if position > 0 else ""
        if _is_secret(_NAME_ALONE.search(name), value):
            secrets[position] = value
        elif "=" not in before and not word.startswith("--") and _is_secret(_NAME_ALONE.search(before), word):
            secrets[position] = word
    return secrets


def _literals_in(code: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Yields each comment, string and long number, and whether the code names it as a secret."""
    longest_start = 48
    end_of_secret = None
    for match in _LITERAL.finditer(code):
        value = match["text"] or match["number"] or ""
        is_next_part = end_of_secret is not None and _BETWEEN_PARTS.fullmatch(code, end_of_secret, match.start())
        is_key_of_dict = code.startswith(":", match.end())
        name = _NAME_IN_CODE.search(code, max(match.start() - longest_start, 0), match.start())
        continues_secret = bool(is_next_part) and not is_key_of_dict
        is_secret = bool(value) and (continues_secret or _is_secret(name, value))
        end_of_secret = match.end() if is_secret else None
        yield match, is_secret


class Redactor:
    """Hides secrets. A secret found in the arguments, the environment or a source file is also hidden everywhere else."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._known: list[str] = []
        self._learn([value for name, value in os.environ.items() if _is_secret(_NAME_ALONE.search(name), value)])
        self._learn(list(_secret_options(arguments).values()))

    def _learn(self, secrets: list[str]) -> None:
        long_enough = [secret for secret in secrets if len(secret) >= _SHORTEST_KNOWN_SECRET]
        self._known = sorted({*self._known, *long_enough}, key=len, reverse=True)

    def read_source(self, code: str) -> None:
        self._learn([match["text"] or match["number"] for match, is_secret in _literals_in(code) if is_secret])

    def text(self, text: str) -> str:
        """Redacts a message, a comment or the content of a string."""
        for secret in self._known:
            text = text.replace(secret, HIDDEN)
        text = _URL_USER.sub(HIDDEN, text)
        text = _URL_QUERY.sub(rf"\1{HIDDEN}", text)
        text = _NAME_AND_VALUE.sub(_hide_if_secret_value, text)
        return _BETWEEN_SPACES.sub(_hide_keys_unless_file, text)

    def arguments(self, words: Sequence[str]) -> list[str]:
        shown = [word if os.path.exists(word.partition("=")[2] or word) else self.text(word) for word in words]
        for position, secret in _secret_options(words).items():
            shown[position] = words[position].removesuffix(secret) + HIDDEN
        return shown

    def _literal(self, match: re.Match[str], is_secret: bool, is_context: bool) -> str:
        quote, text = match["quote"], match["text"]
        if quote is None:
            return HIDDEN if is_secret else self.text(match[0])
        if is_secret or (is_context and _could_be_password(text)):
            return quote + HIDDEN + "\n" * text.count("\n") + quote
        return quote + "\n".join(map(self.text, text.split("\n"))) + quote

    def statement(self, code: str, is_context: bool) -> str:
        """Redacts code and keeps its number of lines.

        A statement that `is_context` only shows where a step is, so more of its strings are hidden.
        """
        parts = []
        end = 0
        for match, is_secret in _literals_in(code):
            parts += [code[end:match.start()], self._literal(match, is_secret, is_context)]
            end = match.end()
        return "".join(parts) + code[end:]
