"""Nine Men's Morris and its variants: rules, games, records, search, review and a solver."""

import typing

from ._native import *
from ._native import __all__ as __all__
from ._serve import serve as serve

# A type checker would read only "serve" from this list, and takes the imports above instead.
if not typing.TYPE_CHECKING:
    __all__ = [*__all__, "serve"]  # noqa: PLE0604
