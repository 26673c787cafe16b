"""Which chapter has which deck."""

from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `linreg build` imports this module, and Sphinx is slow to import
    from sphinx.config import Config

SOURCES = "book/slides"
FOLDER = "slides"  # of the built site


def decks(root: Path, config: Config) -> dict[str, str]:
    """For each page in the contents that has a deck, the deck's name as a Sphinx page."""
    pages = (page.removesuffix(".md").removesuffix(".ipynb") for page in config.external_site_map)
    named = {page: f"{SOURCES}/{PurePosixPath(page).name}" for page in pages}
    return {page: deck for page, deck in named.items() if (root / f"{deck}.md").is_file()}


def is_deck(page: str) -> bool:
    return page.startswith(f"{SOURCES}/")
