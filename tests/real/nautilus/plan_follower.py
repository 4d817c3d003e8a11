"""A trader's plan as NautilusTrader orders. It places and cancels them, and the venue decides every fill."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from nautilus_trader.config import StrategyConfig
from nautilus_trader.core.uuid import UUID4
from nautilus_trader.model.enums import ContingencyType, OrderSide, TimeInForce, TriggerType
from nautilus_trader.model.orders import LimitOrder, StopLimitOrder, StopMarketOrder
from nautilus_trader.trading.strategy import Strategy

Terms = dict[str, Any]
SIDES = {"buy": OrderSide.BUY, "sell": OrderSide.SELL}
PENDING = {"limit": LimitOrder, "stop": StopMarketOrder, "stop_limit": StopLimitOrder}


@dataclass
class Exits:
    stop: Decimal
    # Nearest first: each target's price, and the percent of the position that is closed by then.
    targets: list[tuple[Decimal, int]]


def exits_of(terms: Terms, entry: Decimal) -> Exits:
    sign = 1 if terms["side"] == "buy" else -1
    one_r = terms["stop_distance"] * sign
    if "targets" not in terms:
        return Exits(entry - one_r, [(entry + terms["take_profit_distance"] * sign, 100)])
    targets, closed = [], 0
    for target in terms["targets"]:
        closed += target["percent"]
        targets.append((entry + one_r * target["at_r"], closed))
    return Exits(entry - one_r, targets)


class PlanFollower(Strategy):  # type: ignore[misc]
    """An order has one contingency, and an entry's is OCO. So its exits are placed when it fills, on the same tick."""

    def __init__(self, scenario: Terms, instrument: Any) -> None:
        # Without its timer, the venue would match the first tick after an order's expiry before it dropped the order.
        super().__init__(StrategyConfig(manage_gtd_expiry=True))
        # Each with the account's balance after it.
        self.fills: list[tuple[Any, Any]] = []
        self.scenario = scenario
        self.instrument = instrument
        self.tick = -1
        self.exits_by_entry: dict[Any, Exits] = {}
        # By position: each target's price, and the lots that it leaves open.
        self.ladders: dict[Any, list[tuple[Decimal, Decimal]]] = {}

    def on_start(self) -> None:
        self.subscribe_quote_ticks(self.instrument.id)

    def on_quote_tick(self, quote: Any) -> None:
        self.tick += 1
        for index, step in enumerate(self.scenario["steps"]):
            if step["tick"] != self.tick:
                continue
            tags = [f"{index}.0"]
            if step["action"] == "flatten":
                self.cancel_all_orders(self.instrument.id)
                self.close_all_positions(self.instrument.id, tags=tags)
            elif step["action"] != "enter":
                for position in self.cache.positions_open():
                    self.change(position, step, tags)
            elif step["entry"]["order_type"] == "market":
                entry = step["entry"]
                price = quote.ask_price if entry["side"] == "buy" else quote.bid_price
                self.enter_at_market(SIDES[entry["side"]], entry["volume"], exits_of(entry, price.as_decimal()), tags)
            else:
                self.enter_pending(step["entry"], index)

    def share(self, position: Any, percent: int) -> Decimal:
        step = self.scenario["spec"]["volumeStep"]
        return Decimal(position.quantity.as_decimal() * percent / 100 // step * step)

    def change(self, position: Any, step: Terms, tags: list[str]) -> None:
        side = position.closing_order_side()
        if step["action"] == "reverse":
            exits = Exits(step["stop_loss"], [(step["take_profit"], 100)])
            self.enter_at_market(side, position.quantity.as_decimal() * 2, exits, tags)
        else:
            lots = self.instrument.make_qty(self.share(position, step["percent"]))
            order = self.order_factory.market(self.instrument.id, side, lots, reduce_only=True, tags=tags)
            self.submit_order(order, position.id)

    def enter_at_market(self, side: Any, lots: Decimal, exits: Exits, tags: list[str]) -> None:
        order = self.order_factory.market(self.instrument.id, side, self.instrument.make_qty(lots), tags=tags)
        self.exits_by_entry[order.client_order_id] = exits
        self.submit_order(order)

    def enter_pending(self, entry: Terms, index: int) -> None:
        alternatives = [entry, *({**entry, **own} for own in entry.get("alternatives", []))]
        ids = [self.order_factory.generate_client_order_id() for _ in alternatives]
        for place, (own_id, terms) in enumerate(zip(ids, alternatives)):
            kind = terms["order_type"]
            price = terms["limit_price" if kind == "stop_limit" else "price"]
            self.exits_by_entry[own_id] = exits_of(terms, price)
            options: Terms = {}
            if kind != "stop":
                options.update(price=self.instrument.make_price(price))
            if kind != "limit":
                options.update(
                    trigger_price=self.instrument.make_price(terms["price"]), trigger_type=TriggerType.BID_ASK
                )
            if "expires_at" in terms:
                seconds = int(datetime.fromisoformat(terms["expires_at"]).timestamp())
                options.update(time_in_force=TimeInForce.GTD, expire_time_ns=seconds * 10**9)
            if len(ids) > 1:
                others = [other for other in ids if other != own_id]
                options.update(contingency_type=ContingencyType.OCO, linked_order_ids=others)
            order = PENDING[kind](
                trader_id=self.trader_id,
                strategy_id=self.id,
                instrument_id=self.instrument.id,
                client_order_id=own_id,
                order_side=SIDES[terms["side"]],
                quantity=self.instrument.make_qty(terms["volume"]),
                init_id=UUID4(),
                ts_init=self.clock.timestamp_ns(),
                tags=[f"{index}.{place}"],
                **options,
            )
            self.submit_order(order)

    def on_order_filled(self, fill: Any) -> None:
        self.fills.append((fill, self.portfolio.account(self.instrument.venue).balance_total()))
        position = self.cache.position(fill.position_id)
        if position.is_closed:
            return
        if fill.order_side != position.closing_order_side():
            self.protect(position, self.exits_by_entry[fill.client_order_id])
        self.place_next_target(position)

    def withdraw(self, position: Any, tag: str) -> None:
        for order in self.cache.orders_for_position(position.id):
            if order.tags == [tag] and not order.is_closed:
                self.cancel_order(order)

    def protect(self, position: Any, exits: Exits) -> None:
        """The latest entry's exits are the whole position's. The venue shrinks the stop and cancels what is left."""
        self.withdraw(position, "stop")
        side, trigger = position.closing_order_side(), self.instrument.make_price(exits.stop)
        stop = self.order_factory.stop_market(
            self.instrument.id, side, position.quantity, trigger, reduce_only=True, tags=["stop"]
        )
        self.submit_order(stop, position.id)
        lots = position.quantity.as_decimal()
        self.ladders[position.id] = [(price, lots - self.share(position, closed)) for price, closed in exits.targets]

    def place_next_target(self, position: Any) -> None:
        """One at a time, because the venue resizes each reduce-only order to the whole position after a fill."""
        self.withdraw(position, "target")
        lots = position.quantity.as_decimal()
        for price, left in self.ladders[position.id]:
            if left < lots:
                part, limit = self.instrument.make_qty(lots - left), self.instrument.make_price(price)
                target = self.order_factory.limit(
                    self.instrument.id, position.closing_order_side(), part, limit, reduce_only=True, tags=["target"]
                )
                self.submit_order(target, position.id)
                return
