from pathlib import Path

from mudserv import api
from mudserv_cairns.stones import Cairn, cairn_in

PANEL = api.BrowserModule("cairns", Path(__file__).parent / "static" / "cairn.js")


@api.view(api.topics.ROOM)
def cairn_here(world: api.World, player: api.Player) -> Cairn:
    return cairn_in(world, player.room) if player.can_see(player.room) else Cairn()


@api.server_opcode("cairn", Cairn, view=cairn_here)
def write_cairn(out: api.Out, cairn: Cairn) -> None:
    out.pack_int32(cairn.stones).pack_int16(len(cairn.latest))
    for name in cairn.latest:
        out.pack_string(name)


@api.client_opcode("layStone")
def read_lay_stone(fields: api.In) -> api.Request:
    return api.Request("stone", {})
