"""Sets a scene in one call, for tables of what is typed and what is told."""

import msgspec

from mudserv.engine.content.terms import Condition
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Affect
from mudserv.game.characters.affects import apply_affect
from mudserv.game.clients.actions import for_a_thing, for_the_moment
from tests.support.yard import YARD, ZONE, Yard


def scene(zone=ZONE, *, carried=None, worn=None, lying=None, mobs=None, room=YARD, **hero):
    """A game and its hero, Ann. Each table maps keywords to a prototype's other fields."""
    game = Yard(zone)
    ann = game.hero(room=room, **hero)
    for keywords, fields in (carried or {}).items():
        game.thing(keywords, ann.player, **fields)
    for keywords, fields in (worn or {}).items():
        game.thing(keywords, ann.player, fields["slots"][0], **fields)
    for keywords, fields in (lying or {}).items():
        game.thing(keywords, ann.player.room, **fields)
    for keywords, fields in (mobs or {}).items():
        game.beast(keywords, room, **fields)
    ann.read()
    return game, ann


def actions(seat, line):
    """What a tap offers on each span of the reply to `line`, by the span's text."""
    seat.read()
    seat.session.receive(line)
    seat._settle()
    spans = [span for message in seat.messages for span in getattr(message, "spans", ())]
    return {text.strip().lower(): style.actions for text, style in spans if style.actions}


def offered(game, seat, thing=""):
    """The menu of a thing or else of the moment: each line by its label and detail."""
    turn = Turn(game.world, seat.player, seat.player.rights)
    found = for_a_thing(turn, thing) if thing else for_the_moment(turn)
    return {f"{each.label} {each.detail}".strip(): each.line for each in found}


def afflict(game, character, *conditions, name="spell"):
    affect = Affect(name=name, conditions=frozenset(map(Condition, conditions)))
    game.turn(apply_affect, game.world, character, affect, None)


def with_manifest(zone=ZONE, **fields):
    """A world of that one zone. `fields` are those of its manifest."""
    zones = (msgspec.toml.decode(zone, type=Zone),)
    return WorldSource(manifest=msgspec.convert(fields, Manifest), zones=zones)
