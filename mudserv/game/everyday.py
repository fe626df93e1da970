"""The figures of everyday life, from `everyday.toml`."""

from typing import Final

from mudserv.engine.content.fields import Positive, Record
from mudserv.engine.content.terms import Terrain
from mudserv.engine.world.tables import Table


class Carrying(Record, frozen=True, kw_only=True):
    items: int
    items_per_level: int
    items_per_dexterity: int
    pounds: int
    pounds_per_level: int
    pounds_per_strength: int
    weapon_pounds_per_strength: int


class Travel(Record, frozen=True, kw_only=True):
    recall_cost_percent: int
    free_recall_level: int
    newcomer_level: int
    flying_cost: int
    costs: dict[Terrain, int]


class Appetite(Record, frozen=True, kw_only=True):
    full_hours: Positive
    hours_per_point: int
    poison_hours: int
    recovery_percent: int
    gulp: int


class TradeFigures(Record, frozen=True, kw_only=True):
    pet_price_per_level: int
    inn_price_per_level: int
    sacrifice_coins_per_level: int
    dump_percent: int
    most_dump_reward: int
    most_stock: Positive
    most_offer: int
    haggling_percent: int


class Litter(Record, frozen=True, kw_only=True):
    decay_hours: int


class Everyday(Record, frozen=True, kw_only=True):
    carrying: Carrying
    travel: Travel
    appetite: Appetite
    trade: TradeFigures
    litter: Litter


everyday: Final = Table("everyday", Everyday)
