"""Describes the MetaTrader5 module on the path, and what it makes of each call in a JSON list on stdin."""

from __future__ import annotations

import json
import sys
from typing import Any

import MetaTrader5

members: dict[str, Any] = vars(MetaTrader5)


def outcome(call: str) -> str:
    try:
        result = eval(call, dict(members))
    except Exception:
        return "raises"
    return f"{result} {members['last_error']()}"


description = {
    "constants": {name: value for name, value in members.items() if name[0] != "_" and isinstance(value, int)},
    "fields": {name: kind.__match_args__ for name, kind in members.items() if hasattr(kind, "n_fields")},
    "outcomes": {call: outcome(call) for call in json.loads(sys.stdin.buffer.readline())},
}
print(json.dumps(description))
