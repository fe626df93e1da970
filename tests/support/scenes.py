"""Sets a scene in one call, for tables of what is typed and what is told."""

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
