"""Relays JSON lines on stdio to one MetaTrader 5 terminal.

A request is {"id", "method", "params", "login"}, and its reply {"id", "result"} or {"id", "error"}.
Every decision is the app's. This process promises three things only: a failed call is an error
and never an empty answer, nothing is read from or sent to another login than the one named, and
a request reaches the package in the exact types that it accepts.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from typing import Any

try:
    import MetaTrader5 as mt5
except ImportError as missing:
    sys.exit(f"Python cannot load the MetaTrader5 package: {missing}")

Record = dict[str, Any]

# JSON turns 0.0 into 0, and the package refuses an integer where it wants a float.
REQUEST_TYPES: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["volume", "price", "stoplimit", "sl", "tp"], float),
    **dict.fromkeys(["action", "magic", "order", "position", "deviation"], int),
    **dict.fromkeys(["type", "type_filling", "type_time", "expiration"], int),
    **dict.fromkeys(["symbol", "comment"], str),
}
BAR_FIELDS = ("time", "open", "high", "low", "close", "tick_volume", "spread")
TICK_FIELDS = ("time_msc", "bid", "ask")
WATCHED_SYMBOLS = 30


class RelayError(Exception):
    """`kind` is `no_reply` when an order may have been sent. Any other kind means that none was."""

    def __init__(self, kind: str, message: str, code: int = 0) -> None:
        super().__init__(message)
        self.kind = kind
        self.code = code


def answered(result: Any, kind: str = "failed") -> Any:
    """The package reports failure as None or False, and keeps the cause only until its next call."""
    if result is None or result is False:
        code, text = mt5.last_error()
        raise RelayError(kind, text, code)
    return result


def record(result: Any) -> Record:
    return dict(answered(result)._asdict())


def records(result: Any) -> list[Record]:
    return [record(item) for item in answered(result)]


def rows(result: Any, fields: tuple[str, ...]) -> list[list[float]]:
    return [[float(row[field]) for field in fields] for row in answered(result)]


def confirm(login: str) -> None:
    if not record(mt5.terminal_info())["connected"]:
        raise RelayError("disconnected", "no connection to the trade server")
    account = record(mt5.account_info())
    present = f"{account['server']}/{account['login']}"
    if present != login:
        raise RelayError("switched", present)


def attach(path: str, timeout_ms: int, portable: bool) -> None:
    # With no credentials, the terminal stays on the account that it is logged in to.
    answered(mt5.initialize(path, timeout=timeout_ms, portable=portable))


def status() -> Record:
    terminal = record(mt5.terminal_info())
    account = mt5.account_info()
    return {"terminal": terminal, "account": None if account is None else record(account)}


def every_symbol() -> Any:
    """With no terminal, this one call blames the package's version. Then `terminal_info` fails with the true cause."""
    try:
        return answered(mt5.symbols_get())
    except RelayError:
        answered(mt5.terminal_info())
        raise


def latest_tick() -> int:
    watched = [info.name for info in every_symbol() if info.visible and not info.custom]
    ticks = [mt5.symbol_info_tick(name) for name in watched[:WATCHED_SYMBOLS]]
    return max((int(found.time_msc) for found in ticks if found is not None), default=0)


def symbols() -> list[Record]:
    return [{"name": info.name, "description": info.description, "digits": info.digits} for info in every_symbol()]


def selected(name: str) -> str:
    """Only symbols in Market Watch are quoted."""
    if not answered(mt5.symbol_info(name)).select:
        answered(mt5.symbol_select(name, True))
    return name


def symbol(name: str) -> Record:
    return record(mt5.symbol_info(selected(name)))


def tick(name: str) -> Record:
    return record(mt5.symbol_info_tick(selected(name)))


def profit(name: str, volume: float, entry: float, close: float) -> float:
    return float(answered(mt5.order_calc_profit(mt5.ORDER_TYPE_BUY, name, float(volume), float(entry), float(close))))


def margin(name: str, volume: float, price: float) -> float:
    return float(answered(mt5.order_calc_margin(mt5.ORDER_TYPE_BUY, name, float(volume), float(price))))


def holdings() -> Record:
    # Orders first: one that fills between the two reads is then seen twice, and not missed.
    orders = records(mt5.orders_get())
    return {"orders": orders, "positions": records(mt5.positions_get()), "account": record(mt5.account_info())}


def deals(start: int, end: int) -> list[Record]:
    return records(mt5.history_deals_get(int(start), int(end)))


def position_deals(position: int) -> list[Record]:
    return records(mt5.history_deals_get(position=int(position)))


def bars(name: str, timeframe: int, end: int, count: int) -> list[list[float]]:
    return rows(mt5.copy_rates_from(selected(name), timeframe, int(end), int(count)), BAR_FIELDS)


def ticks(name: str, start: int, end: int) -> list[list[float]]:
    return rows(mt5.copy_ticks_range(selected(name), int(start), int(end), mt5.COPY_TICKS_INFO), TICK_FIELDS)


def send(request: Record) -> Record:
    typed = {field: REQUEST_TYPES[field](value) for field, value in request.items()}
    result = record(answered(mt5.order_send(typed), "no_reply"))
    del result["request"]
    return result


BEFORE_LOGIN: tuple[Callable[..., Any], ...] = (attach, status, latest_tick)
READS: tuple[Callable[..., Any], ...] = (
    *(symbols, symbol, tick, profit, margin),
    *(holdings, deals, position_deals, bars, ticks),
)
METHODS = {method.__name__: method for method in (*BEFORE_LOGIN, *READS, send)}


def run(request: Record) -> Any:
    method = METHODS[request["method"]]
    if method not in BEFORE_LOGIN:
        confirm(request["login"])
    result = method(**request["params"])
    # The account can be switched in the middle of a read.
    if method in READS:
        confirm(request["login"])
    return result


def reply_to(request: Record) -> str:
    try:
        return json.dumps({"id": request["id"], "result": run(request)}, allow_nan=False)
    except RelayError as failure:
        error = {"kind": failure.kind, "code": failure.code, "message": str(failure)}
    except Exception as surprise:
        error = {"kind": "no_reply", "code": 0, "message": repr(surprise)}
    return json.dumps({"id": request["id"], "error": error})


def main() -> None:
    # Bytes, because Windows would decode text in its own code page. The loop ends when the app does.
    for line in sys.stdin.buffer:
        print(reply_to(json.loads(line)), flush=True)
    mt5.shutdown()


if __name__ == "__main__":
    main()
