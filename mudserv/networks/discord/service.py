"""Discord as a network. Its code is loaded only for a game that has the `[discord]` table."""

from mudserv.networks.discord.settings import DiscordSettings
from mudserv.server.protocols import Network, ServiceContext


def make_service(context: ServiceContext, settings: DiscordSettings) -> object:
    from mudserv.networks.discord.bridge import DiscordService  # noqa: PLC0415

    return DiscordService(context, settings)


discord = Network("discord", DiscordSettings, make_service)
