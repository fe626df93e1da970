"""What a new builder reads first."""

from typing import Final

from mudserv.engine.content.zone import Help
from mudserv.engine.world import World
from mudserv.game.help.manual import help_source

_PRIMER: Final = """You build with one-line commands, and there are no menus. Each edit is live and
saved at once, and <command>undo</> takes it back.

An admin makes a zone with <command>zedit new NAME</> and gives it out with
<command>assign NAME ZONE</>. Find its numbers in <command>zlist</>, <command>goto</> its first
room, and go on like this:

<pre>
<command>redit name A Ford</>             change this room; alone, show it
<command>redit description</>             write several lines, and end with /s
<command>dig north A Mill</>              make a room, with a way there and back
<command>medit new the miller</>          make a mob
<command>medit fields</>                  learn what it can have
<command>oedit new a sack</>              make an item
<command>zedit add resets mob ID here</>  put the mob here at each reset
<command>zedit add resets give ID</>      with the item
<command>zreset</>                        run the resets now
<command>zcheck</>                        list what is unfinished
</pre>

An admin then joins it to the world with <command>link</>, and lets players in with
<command>zopen</>. <command>holylight</> lets you see in the dark, and <command>wizhelp</> lists
the rest."""


@help_source
def primer(world: World) -> list[Help]:
    return [Help(keywords=("building", "olc"), text=_PRIMER, staff_only=True)]
