"""Small residual plots, as SVG."""

from collections.abc import Sequence

from autograder.problems import picture

LIMIT = 6  # the residual at the top of the frame
STRIPS = 6


def residual_plot(letter: str, residuals: Sequence[float]) -> str:
    """The residuals are in the order of their fitted values, which are evenly spaced."""
    step = 124 / (len(residuals) - 1)
    dots = "".join(
        f"M{26 + step * i:.0f} {70 - 50 * e / LIMIT:.0f}h0" for i, e in enumerate(residuals)
    )
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="144" height="128"
      viewBox="0 0 160 142" font-family="sans-serif" font-size="11" text-anchor="middle">
    <rect width="160" height="142" fill="#fff"/>
    <path d="M20 18H156V122H20zM20 70H156" fill="none" stroke="#888"/>
    <path d="{dots}" stroke="#000" stroke-width="3.5" stroke-linecap="round"/>
    <text x="88" y="12" font-weight="bold" font-size="13">Plot {letter}</text>
    <text x="88" y="136">fitted value</text>
    <text transform="translate(13 70) rotate(-90)">residual</text></svg>"""
    size = len(residuals) // STRIPS
    strips = [residuals[start : start + size] for start in range(0, len(residuals), size)]
    ranges = "; ".join(f"{min(strip):z.1f} to {max(strip):z.1f}" for strip in strips)
    description = f"Plot {letter}. In {STRIPS} strips from left to right, residuals run {ranges}."
    return picture(description, svg.encode())
