"""Keeps passwords and tokens out of a trace. They are known by what they are called, or by how they look."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

HIDDEN = "***"

_SECRET_NAME = re.compile(r"token(?!s|iz)|secret|passw|passphrase|(?<![a-z])(pass|pwd|pw)(?![a-z])|auth(?!or(?!i[sz]))|bearer|"
                          r"credential|cookie|login|webhook|(api|access|private|licen[cs]e)[-_. ]?key", re.IGNORECASE)
# Anything shorter would be found within ordinary words.
_SHORTEST_KNOWN_SECRET = 6
_SHORTEST_PASSWORD = 8

_URL_USER = re.compile(r"(?<=://)[^/\s]+(?=@)")
_URL_QUERY = re.compile(r"(://[^\s?]+\?)[^\s\"']+")
_SETTING = re.compile(r"([\w.-]+)([\"']?\s*[=:]\s*[\"']?(?:(?:Bearer|Basic|Token) )?)([^\s\"',;&]+)")
_BETWEEN_SPACES = re.compile(r"[^\s\"']+")
_WORD = re.compile(r"[A-Za-z0-9_+-]{16,}")
_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_COMMENT_OR_STRING = re.compile(r"""#[^\n]*|(?P<quote>"{3}|'{3}|"|')(?P<text>(?:\\.|[^\\])*?)(?P=quote)""", re.DOTALL)


def _names_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def _is_random(letters: str) -> bool:
    """Words and numbers are long runs of one kind of character, whereas a key changes kind every two or three."""
    never_a_word, shortest_key, longest_mean_run = 32, 16, 3.5
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+", letters)
    return len(letters) >= never_a_word or (len(letters) >= shortest_key and len(letters) / len(runs) < longest_mean_run)


def _hide_if_key(match: re.Match[str]) -> str:
    word = match[0]
    is_key = _UUID.search(word) or any(map(_is_random, re.split("[_+-]", word)))
    return HIDDEN if is_key else word


def _hide_keys_unless_file(match: re.Match[str]) -> str:
    """Datasets name their files by hashes, which look like keys."""
    text = match[0]
    without_keys = _WORD.sub(_hide_if_key, text)
    is_file = without_keys != text and os.path.exists(text.rpartition("=")[2])
    return text if is_file else without_keys


def _hide_if_secret_setting(match: re.Match[str]) -> str:
    name, separator, value = match.groups()
    return name + separator + (HIDDEN if _names_a_secret(name) else _SETTING.sub(_hide_if_secret_setting, value))


def _could_be_password(text: str) -> bool:
    is_prose = re.fullmatch(r"[A-Za-z_.,\s]*", text)
    return len(text) >= _SHORTEST_PASSWORD and not is_prose and not os.path.exists(text)


def _secrets_among(arguments: Sequence[str]) -> list[str]:
    """The values of options such as `--password X` and `wandb.api_key=X`."""
    options = [word.split("=", 1) for word in arguments if "=" in word]
    options += [[name, value] for name, value in zip(arguments, arguments[1:])
                if name.startswith("-") and "=" not in name and not value.startswith("--")]
    return [value for name, value in options if value and _names_a_secret(name) and not os.path.exists(value)]


class Redactor:
    def __init__(self, arguments: Sequence[str]) -> None:
        """The secrets among the script's arguments and in its environment are hidden wherever else they turn up."""
        self._given = _secrets_among(arguments)
        variables = [value for name, value in os.environ.items() if _names_a_secret(name) and not os.path.exists(value)]
        known = [value for value in (*self._given, *variables) if len(value) >= _SHORTEST_KNOWN_SECRET]
        self._known = sorted(known, key=len, reverse=True)

    def text(self, text: str) -> str:
        """For a message, a comment or the inside of a string."""
        for secret in self._known:
            text = text.replace(secret, HIDDEN)
        text = _URL_USER.sub(HIDDEN, text)
        text = _URL_QUERY.sub(rf"\1{HIDDEN}", text)
        text = _SETTING.sub(_hide_if_secret_setting, text)
        return _BETWEEN_SPACES.sub(_hide_keys_unless_file, text)

    def argument(self, word: str) -> str:
        name, _, value = word.partition("=")
        if word in self._given:
            return HIDDEN
        if value in self._given:
            return f"{name}={HIDDEN}"
        return word if os.path.exists(value or word) else self.text(word)

    def statement(self, code: str, is_context: bool) -> str:
        """Gives as many lines. One that `is_context` only shows where a step is, so it can lose more of its strings."""
        is_about_secret = _names_a_secret(code)

        def redacted(match: re.Match[str]) -> str:
            quote, text = match["quote"], match["text"]
            if quote is None:
                return self.text(match[0])
            # As in os.environ["HF_TOKEN"] and {"Authorization": ...}.
            is_name = _names_a_secret(text) and code[match.end():].startswith(("]", ":"))
            if (is_about_secret and text and not is_name) or (is_context and _could_be_password(text)):
                return quote + HIDDEN + "\n" * text.count("\n") + quote
            return quote + "\n".join(map(self.text, text.split("\n"))) + quote

        return _COMMENT_OR_STRING.sub(redacted, code)
