"""Runs a script with each MetaTrader5 call put to MetaQuotes' module first, and then to the stand-in.

The real module checks its arguments before it looks for a terminal. A call that it refuses fails with its error, and
any other is answered by the stand-in. Constants are the real module's. Arguments: a file for the names of the
functions that passed, and the script.
"""

from __future__ import annotations

import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import MetaTrader5

real: Any = MetaTrader5
stand_in = runpy.run_path(str(Path(__file__).parents[2] / "mt5" / "MetaTrader5.py"))
passed = Path(sys.argv[1])


class Both:
    last_error: Callable[[], Any] = staticmethod(stand_in["last_error"])

    def __getattr__(self, name: str) -> Any:
        found = getattr(real, name)
        if not callable(found):
            return found

        def call(*args: Any, **named: Any) -> Any:
            # The real order_send refuses even an empty set of keywords.
            result = found(*args, **named) if named else found(*args)
            if real.last_error()[0] == real.RES_E_INVALID_PARAMS:
                self.last_error = real.last_error
                return result
            with passed.open("a") as names:
                print(name, file=names)
            self.last_error = stand_in["last_error"]
            return stand_in[name](*args, **named)

        return call


both: Any = Both()
sys.modules["MetaTrader5"] = both
runpy.run_path(sys.argv[2], run_name="__main__")
