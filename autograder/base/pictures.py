"""The pictures that are safe to pass from a student to a marker's browser."""

import re

# How each type's signature starts in base64. SVG is left out, since it can hold script.
SIGNATURES = {
    "image/png": "iVBORw0KGg",
    "image/jpeg": "/9j/",
    "image/gif": "R0lGOD",
    "image/webp": "UklGR",
}
PICTURE_BYTES = 9_000_000  # enough for a phone's photo
BASE64 = re.compile(r"[A-Za-z0-9+/=\n]+")
# Colab pastes a picture into the text itself.
PASTED = re.compile(r"data:(image/[\w+.-]{1,20});base64,([A-Za-z0-9+/=]*)")
PICTURE_MARKUP = re.compile(r"!\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\)|<img\b[^<>]*>", re.I)


def is_picture(mime_type: str, content: object) -> bool:
    return (
        mime_type in SIGNATURES
        and isinstance(content, str)
        and content.startswith(SIGNATURES[mime_type])
        and BASE64.fullmatch(content) is not None
    )


def without_pictures(markdown: str) -> str:
    """The text, with "[picture]" in place of each picture's content, name and address."""
    return PICTURE_MARKUP.sub("[picture]", PASTED.sub("[picture]", markdown))
