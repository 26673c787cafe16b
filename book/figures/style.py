"""The look of every figure. Importing this module sets it."""

import matplotlib as mpl
from cycler import cycler
from matplotlib.font_manager import fontManager

from autograder.book.vendor import figure_fonts

# From Okabe and Ito's palette, whose colours stay apart under every common colour blindness.
DATA = "#0072B2"
FIT = "#D55E00"
RESIDUAL = "#009E73"
ACCENT = "#CC79A7"
MUTED = "#767676"
INK = "#222832"

WIDTH = 6.4  # inches: a figure this wide fills the column of text

for font in figure_fonts():
    fontManager.addfont(font)

mpl.rcParams.update(
    {
        "figure.figsize": (WIDTH, 3.8),
        "figure.constrained_layout.use": True,
        "figure.constrained_layout.hspace": 0.08,  # or a title seems to label the panel above
        # The page shows through, so that one picture serves both themes.
        "figure.facecolor": "none",
        "axes.facecolor": "none",
        # The typeface and size of the captions. DejaVu supplies any symbol that it lacks.
        "font.family": ["Source Sans 3", "DejaVu Sans"],
        "font.size": 12,
        "mathtext.fontset": "custom",
        "mathtext.rm": "Source Sans 3",
        "mathtext.sf": "Source Sans 3",
        "mathtext.it": "Source Sans 3:italic",
        "mathtext.cal": "Source Sans 3:italic",
        "mathtext.bf": "Source Sans 3:bold",
        "mathtext.bfit": "Source Sans 3:italic:bold",
        "mathtext.fallback": "stixsans",
        "text.color": INK,
        "axes.labelcolor": INK,
        "axes.edgecolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": "medium",
        "axes.axisbelow": True,
        "axes.prop_cycle": cycler(color=[DATA, FIT, RESIDUAL, ACCENT, MUTED]),
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.labelcolor": INK,
        "ytick.labelcolor": INK,
        "grid.alpha": 0.4,
        "lines.linewidth": 2,
        "lines.markersize": 5,
        "legend.frameon": False,
        "legend.labelspacing": 0.3,
        "legend.handletextpad": 0.5,
        "svg.hashsalt": "book",  # the same figure gives the same ids
    }
)
