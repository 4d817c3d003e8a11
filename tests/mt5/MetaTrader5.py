"""A stand-in for MetaQuotes' package, as strict about its arguments as the real one is reported to be.

Like the real one it is a thin client. Its terminal is tests/mt5/terminal.ts, whose `terminal64.exe` holds
the loopback port that the test listens on.
"""

from __future__ import annotations

import json
import socket
from collections import namedtuple
from collections.abc import Callable
from io import BufferedRWPair
from typing import Any

# The real module has no SYMBOL_FILLING_* names either.
ORDER_TYPE_BUY = 0
COPY_TICKS_INFO = 1

_FLOATS = {"volume", "price", "stoplimit", "sl", "tp"}
_INTEGERS = {"action", "magic", "order", "deviation", "type", "type_filling", "type_time", "expiration", "position"}
_STRINGS = {"symbol", "comment"}
_LONGEST_COMMENT = 28
_NO_IPC = (-10004, "No IPC connection")

_pipe: BufferedRWPair | None = None
_error = (1, "Success")


def _fail(code: int, text: str) -> Any:
    global _error
    _error = (code, text)


def _record(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_record(item) for item in value)
    if not isinstance(value, dict):
        return value
    kind: Any = namedtuple("Record", list(value))  # type: ignore[misc]
    return kind(*map(_record, value.values()))


class _Array:
    """What a structured numpy array allows: rows indexed by field name, no truth value, and no JSON."""

    def __init__(self, rows: list[dict[str, float]]) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> dict[str, float]:
        return self._rows[index]

    def __bool__(self) -> bool:
        raise ValueError("The truth value of an array is ambiguous")


def _ask(name: str, *args: Any, shape: Callable[[Any], Any] = _record) -> Any:
    if _pipe is None:
        return _fail(*_NO_IPC)
    try:
        _pipe.write(json.dumps([name, *args]).encode() + b"\n")
        _pipe.flush()
        reply = json.loads(_pipe.readline())
    except (OSError, ValueError):
        return _fail(-10002, "IPC recv failed")
    _fail(*reply.get("error", (1, "Success")))
    return None if "error" in reply else shape(reply["result"])


def _are(kind: type, *values: Any) -> bool:
    return all(type(value) is kind for value in values)


def _invalid(name: str) -> Any:
    return _fail(-2, f'Invalid "{name}" argument')


def last_error() -> tuple[int, str]:
    return _error


def initialize(path: str = "", /, *, timeout: int = 60_000, portable: bool = False, **credentials: Any) -> bool:
    global _pipe
    try:
        with open(path, encoding="ascii") as program:
            _pipe = socket.create_connection(("127.0.0.1", int(program.read()))).makefile("rwb")
    except (OSError, ValueError):
        _fail(-10003, "IPC initialize failed, MetaTrader 5 x64 not found")
        return False
    return bool(_ask("initialize", path, timeout, credentials, portable))


def shutdown() -> None:
    global _pipe
    _pipe = None


def terminal_info() -> Any:
    return _ask("terminal_info")


def account_info() -> Any:
    return _ask("account_info")


def symbols_get() -> Any:
    return _ask("symbols_get")


def symbol_info(name: str, /) -> Any:
    return _ask("symbol_info", name)


def symbol_info_tick(name: str, /) -> Any:
    return _ask("symbol_info_tick", name)


def symbol_select(name: str, enable: bool, /) -> bool:
    return bool(_ask("symbol_select", name, enable))


def positions_get() -> Any:
    return _ask("positions_get")


def orders_get() -> Any:
    return _ask("orders_get")


def history_deals_get(*dates: Any, **filters: Any) -> Any:
    if len(dates) == 2 and _are(int, *dates) and not filters:
        return _ask("history_deals_get", *dates)
    if not dates and list(filters) == ["position"]:
        return _ask("history_deals_of", filters["position"])
    return _fail(-2, "Invalid arguments")


def copy_rates_from(name: str, timeframe: int, date: int, count: int, /) -> Any:
    if not _are(int, timeframe, date, count) or count <= 0:
        return _fail(-2, "Terminal: Invalid params")
    return _ask("copy_rates_from", name, timeframe, date, count, shape=_Array)


def copy_ticks_range(name: str, start: int, end: int, flags: int, /) -> Any:
    if not _are(int, start, end, flags):
        return _fail(-2, "Terminal: Invalid params")
    return _ask("copy_ticks_range", name, start, end, shape=_Array)


def order_calc_profit(kind: int, name: str, volume: float, entry: float, close: float, /) -> Any:
    if not _are(float, volume, entry, close):
        return _invalid("volume")
    return _ask("order_calc_profit", kind, name, volume, entry, close)


def order_calc_margin(kind: int, name: str, volume: float, price: float, /) -> Any:
    return _ask("order_calc_margin", kind, name, volume, price) if _are(float, volume, price) else _invalid("volume")


def order_send(request: dict[str, Any], /, **keywords: Any) -> Any:
    if keywords:
        return _fail(-2, "Unnamed arguments not allowed")
    for field, value in request.items():
        kind = float if field in _FLOATS else int if field in _INTEGERS else str if field in _STRINGS else None
        if type(value) is not kind or (field == "comment" and len(str(value)) > _LONGEST_COMMENT):
            return _invalid(field)
    return _ask("order_send", request)
