"""The pictures that are safe to pass from a student to a marker's browser."""

import re

# How each type's signature starts in base64. SVG is left out, since it can hold script.
SIGNATURES = {"image/png": "iVBORw0KGg", "image/jpeg": "/9j/"}
BASE64 = re.compile(r"[A-Za-z0-9+/=\n]+")


def is_picture(mime_type: str, content: object) -> bool:
    return (
        mime_type in SIGNATURES
        and isinstance(content, str)
        and content.startswith(SIGNATURES[mime_type])
        and BASE64.fullmatch(content) is not None
    )
