"""Nine Men's Morris and its variants: rules, games, records, search, review and a solver."""

from ._native import *
from ._native import __all__ as __all__
from ._serve import serve as serve

__all__ += ["serve"]
