"""What a running cell prints, as a notebook's outputs."""

import io
from typing import Any


class CappedText(io.StringIO):
    """Keeps the first `limit` characters, and drops the rest as it arrives."""

    def __init__(self, limit: float) -> None:
        super().__init__()
        self.room = int(limit)

    def write(self, text: str) -> int:
        if self.room >= 0:
            super().write(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                super().write("\n[The rest of this output was cut.]\n")
        return len(text)

    def close(self) -> None:
        """Stays open, so that what was printed can still be read."""


def printed(text: str) -> list[dict[str, Any]]:
    return [{"output_type": "stream", "name": "stdout", "text": text}] if text else []


def raised(name: str, text: str) -> dict[str, Any]:
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [f"{name}: {text}"]}
