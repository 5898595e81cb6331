"""What only the lessons need: checking an exercise, and showing a figure."""

from evalkit.course._check import check
from evalkit.course._figures import show

__all__ = ["check", "show"]
