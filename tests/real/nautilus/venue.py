"""Reads scenarios as JSON, plays each in NautilusTrader's backtest engine, and prints its fills and result."""

import json
import sys
from decimal import Decimal
from typing import Any

from nautilus_trader.backtest.engine import BacktestEngine
from nautilus_trader.backtest.models import BestPriceFillModel, FillModel, PerContractFeeModel
from nautilus_trader.config import BacktestEngineConfig, LoggingConfig
from nautilus_trader.model.currencies import EUR, USD
from nautilus_trader.model.data import QuoteTick
from nautilus_trader.model.enums import AccountType, OmsType
from nautilus_trader.model.identifiers import InstrumentId, Symbol, Venue
from nautilus_trader.model.instruments import CurrencyPair
from nautilus_trader.model.objects import Money, Price, Quantity
from plan_follower import PlanFollower

VENUE = Venue("BROKER")
BALANCE = Money(1_000_000, USD)


class BestPriceAtTheQuote(BestPriceFillModel):  # type: ignore[misc]
    """A retail broker fills no order that rests inside the spread."""

    def fill_limit_inside_spread(self) -> bool:
        return False


def instrument_of(spec: dict[str, Any]) -> Any:
    """Quantities are in lots. The base currency plays no part on a margin account in the quote currency."""
    return CurrencyPair(
        instrument_id=InstrumentId(Symbol(spec["name"]), VENUE),
        raw_symbol=Symbol(spec["name"]),
        base_currency=EUR,
        quote_currency=USD,
        price_precision=spec["digits"],
        size_precision=2,
        price_increment=Price(spec["tickSize"], spec["digits"]),
        size_increment=Quantity(0.01, 2),
        multiplier=Quantity.from_int(spec["contractSize"]),
        ts_event=0,
        ts_init=0,
    )


def play(scenario: dict[str, Any], fill_model: Any) -> dict[str, Any]:
    spec = scenario["spec"]
    instrument = instrument_of(spec)
    engine = BacktestEngine(BacktestEngineConfig(logging=LoggingConfig(bypass_logging=True), run_analysis=False))
    engine.add_venue(
        VENUE,
        OmsType.NETTING if scenario["netting"] else OmsType.HEDGING,
        AccountType.MARGIN,
        [BALANCE],
        base_currency=USD,
        fill_model=fill_model,
        fee_model=PerContractFeeModel(Money(spec["commissionPerLot"], USD)),
        # A gap can fill an entry beyond its own stop, which must then fill and not be refused.
        reject_stop_orders=False,
    )
    engine.add_instrument(instrument)
    price, depth = instrument.make_price, instrument.make_qty(1000)
    engine.add_data(
        [
            QuoteTick(instrument.id, price(bid), price(ask), depth, depth, time_ms * 10**6, time_ms * 10**6)
            for time_ms, bid, ask in scenario["ticks"]
        ]
    )
    follower = PlanFollower(scenario, instrument)
    engine.add_strategy(follower)
    engine.run()

    tick_at = {time_ms * 10**6: index for index, (time_ms, _, _) in enumerate(scenario["ticks"])}
    fills = [
        {
            "tick": tick_at[fill.ts_event],
            "by": engine.cache.order(fill.client_order_id).tags[0],
            "side": fill.order_side.name.lower(),
            "volume": float(str(fill.last_qty)),
            "price": float(str(fill.last_px)),
            "commission": cents(fill.commission.as_decimal()),
        }
        for fill in follower.fills
    ]
    result = engine.portfolio.account(VENUE).balance_total(USD).as_decimal() - BALANCE.as_decimal()
    engine.dispose()
    return {"fills": fills, "result": cents(result)}


def cents(amount: Decimal) -> int:
    return int(amount * 100)


model = {"best_price": BestPriceAtTheQuote, "default": FillModel}[sys.argv[1]]
json.dump([play(scenario, model()) for scenario in json.load(sys.stdin, parse_float=Decimal)], sys.stdout)
