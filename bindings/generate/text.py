"""Names and comments, for every back end."""

import re
import textwrap

NOTICE = "// Code generated from src/ffi by `make header`. DO NOT EDIT."

# Words that are not merely capitalised.
INITIALISMS = {
    word.lower(): word
    for word in ["CoreML", "ETag", "GGUF", "ID", "IO", "LFS", "MLX", "ONNX", "PyTorch", "SHA1", "SHA256", "URL"]
}


def pascal_case(name: str) -> str:
    return "".join(INITIALISMS.get(word, word.capitalize()) for word in name.removeprefix("hfc_").split("_"))


def camel_case(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal_case(rest)


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def as_noun(comment: str) -> str:
    """A getter's comment, for the property that it becomes."""
    text = re.sub(r"^(Copies|Returns) | NULL past the end\.", "", comment)
    return text[:1].upper() + text[1:]


def indented(prefix: str, lines: list[str]) -> list[str]:
    return [prefix + line if line else line for line in lines]


def comment_lines(marker: str, text: str, spellings: dict[str, str]) -> list[str]:
    """Wraps a comment, with C's names replaced by a binding's own. It leaves room for two levels of indentation."""
    text = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text.replace("`*out`", "the result"))
    text = re.sub(r"(?<=\. )(the result|empty|unset|nil)\b", lambda words: words[0].capitalize(), text)
    wrapped = "\n\n".join(textwrap.fill(paragraph, 108, break_on_hyphens=False) for paragraph in text.split("\n"))
    return [f"{marker} {line}".rstrip() for line in wrapped.splitlines()]
