"""Plugins made on the spot."""

from zope.interface import implementer

from mudserv import api


@implementer(api.IMudPlugin)
class Listed:
    def __init__(self, *declared, name="listed"):
        self.name, self.declared = name, declared

    def declarations(self):
        return self.declared


def verb(syntax, **options):
    @api.command(syntax, **options)
    def handler(turn, *_, **__):
        """Answers."""
        turn.reply("The plugin answers.")

    return handler
