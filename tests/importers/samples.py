"""Small worlds in each dialect, written for these tests."""

from mudserv.importers import read_world

SHOP_WORDS = (
    "%s None.~\n%s Not yours.~\n%s No use.~\n%s Broke.~\n%s Dear.~\n%s {%d} it is.~\n%s %d.~"
)

CIRCLE = {
    "zon/1.zon": """#1
The Tannery~
100 199 10 1
* see http://example.org/~tanner
M 0 100 1 100 the tanner
E 1 101 5 16 7 scrapers
O 0 102 1 101
P 1 103 2 102
D 0 100 0 2
R 0 101 101
S
$
""",
    "wld/1.wld": """#100
Drying Yard~
   Hides hang from frames on every side of the yard, stiff as boards and the
color of strong tea.
~  \n1 dj 1
D0
~
hatch~
2 103 101
D1
A wall.
~
~
0 -1 -1
E
sign~
#1 rule:
S is for salt
$ paid on Fridays
~
S
* a comment
#101
Lime Pits~
~
1 9 9
D2
~
hatch~
1 -1 100
S
$~
""",
    "mob/1.mob": """#100
tanner~
The tanner~
A tanner scrapes a hide.
~
~
bc h 350 E
6 15 4 2d6+60 1d4+1
30 900
8 8 2
BareHandAttack: 3
Str: 16
E
$
""",
    "obj/1.obj": """#101
scraper~
A scraper~
A scraper lies here.~
~
5 0 8193
0 2 4 3
3 40 0
E
scraper~
It is blunt.
~
A
17 -3
A
20 -2
#102
vat~
a vat~
A vat stands here.~
~
15 0 0
50 13 103 0 0 0
90 0 0
#103
tonic~
a tonic~
A tonic lies here.~
~
10 g 1
12 16 201 -1
1 25 0
$
""",
    "shp/1.shp": f"""CircleMUD v3.0 Shop File~
#100~
101
-1
1.5
0.25
Weapon blunt | ^MAGIC ; a comment
10vial
-1
{SHOP_WORDS}
0
0
100
18
100
-1
8
12
14
18
$~
""",
}

TBAMUD = {
    "zon/1.zon": """#1
Somebody~
The Kiln~
100 199 10 2 d 0 0 0 3 9
M 0 100 1 100
G 1 100 5 -1
T 1 0 100 100
V 0 2 0 100 heat very high
S
$
""",
    "wld/1.wld": """#100
@RThe ~~ Kiln@n~
Mind the <red> bricks.
~
1 0 0 0 0 0
D6
~
~
4 65535 101
D4
~
~
0 0 0
S
T 101
#101
Woodpile~
~
1 0 0 0 0 2
D8
~
~
0 0 100
S
$~
""",
    "mob/1.mob": """#100
potter~
the potter~
A potter waits.~
~
s 0 0 0 i 0 0 0 0 E
3 19 8 0d0+30 1d2+0
30 900
8 8 1
E
T 100
$
""",
    "obj/1.obj": """#100
cup~
a cup~
A cup lies here.~
~
10 0 0 0 0 ao 0 0 0 r 0 0 0
5 52 -1 -1
1 5 0 4 12
$~
""",
    "trg/1.trg": """#100
Greeting~
0 gd 50
hello~
say ~ and @Gwelcome@n
~
#101
Heat~
2 g 100
~
%echo% Hot.
~
$~
""",
    "qst/1.qst": """#100
Fetch~
cup~
Bring a cup.
~
Thanks.
~
Pity.
~
5 100 a 100 -1 -1 -1
3 1 1 34 -1 100 1
10 20 65535
S
$~
""",
}

_MERC_ROOMS = """#ROOMS
#200
Net Loft~
Nets {x hang here.
~
0 8|4 1
D 1
~
trap~
4 -1 201
S
#201
Slipway~
~
0 0 9
D3
~
~
0 0 200
S
#0
"""

MERC = f"""#AREA {{ 5 10}} Anon    The Boatyard~
#HELPS
0 'NET MENDING' NETS~
.  Over, then under.
~
0 $~
#MOBILES
#200
wright~
the wright~
a wright planes a plank.
~
~
2|64 128 0 S
12 0 0 3D6+4 1d5+-1
0 0
8 8 1
>speech_prog p good day~
say Good day, $n.
~
>bribe_prog 50~
smile
~
|
#0
#OBJECTS
#200
adze~
an adze~
An adze lies here.~
~
5 0 1|8192
0 0 0 3
4 0 0
#201
rod~
a rod~
A rod lies here.~
~
3 0 1
10 4 0 53
1 0 0
#0
{_MERC_ROOMS}#RESETS
* the wright
M 0 200 1 200 9 lives
E 0 200 0 16
O 0 201 0 201
D 0 200 1 1
R 0 201 4
S
#SPECIALS
M 200 spec_cast_mage and a comment
S
#$
\x1a"""

ENVY = (
    MERC.replace("8 8 1", "8 Dwarf~ 1")
    .replace("\n0 0 0 3", "\n0~ 0~ 0~ 13~")
    .replace("10 4 0 53", "10~ 4~ 0~ Ego Wh~")
    .replace("#HELPS", "#RECALL 201\n#HELPS")
)

_ROM_BODY = f"""#MOBILES
#200
wright~
the {{Cwright{{x~
A wright planes a plank.
~
~
troll~
ABG 0 0 0
12 2 3d6+140 1d1+99 2d4+3 flbite
1 2 3 7
H 0 0 0
sleep stand either 100
0 0 medium 0
F res B
F vul H
M GRALL 200 75~
M speech 200 good day~
#0
#OBJECTS
#200
adze~
an adze~
An adze lies here.~
iron~
weapon 0 AN
axe 2 5 chop AF
10 45 300 G
F
A 0 0 T
#201
philter~
a philter~
A philter lies here.~
glass~
potion 0 A
10 'cure l' '' invis ''
1 5 20 P
#0
{_MERC_ROOMS}#RESETS
M 0 200 3 200 2
G 0 201 100
M 0 200 3 200 2
M 0 200 3 200 2
S
#SHOPS
200 5 0 0 0 0 120 80 0 23 * the wright
0
#MOBPROGS
#200
say Mind the tar.
~
#0
#SOCIALS
caulk 0 0
You caulk.
$n caulks {{{{$s boat}}.
You caulk $M.
#
#0
#$
"""
ROM = f"#AREA\nyard.are~\nThe Boatyard~\n{{ 5 10}} Anon  Boatyard~\n200 299\n{_ROM_BODY}"
ROM_OLC = f"#AREADATA\nName The Boatyard~\nVNUMs 200 299\nSecurity 9\nEnd\n{_ROM_BODY}"


def write_circle(root, files, spell=str.encode):
    world = root / "lib" / "world"
    for name, text in files.items():
        path = world / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(spell(text))
        names = sorted(each.name for each in path.parent.glob("*.*"))
        (path.parent / "index").write_bytes(spell("\n".join([*names, "$\n"])))
    return root


def read_area(folder, text, dialect=None):
    (folder / "yard.are").write_text(text, encoding="utf-8")
    return read_world(folder / "yard.are", dialect)


def edited(files, name, old, new):
    assert old in files[name]
    return files | {name: files[name].replace(old, new, 1)}


def complaints(reading):
    """Errors and warnings, each as `file:line: message`."""
    return [
        f"{problem.file.rpartition('/')[2]}:{problem.line}: {problem.message}"
        for problem in reading.problems
        if problem.severity != "note"
    ]
