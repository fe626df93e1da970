"""Small games in other servers' formats, with invented worlds and people, to migrate."""

from pathlib import Path

from passlib.registry import get_crypt_handler

PASSWORD = "lamplight"
SWORD, BAG, BUN, MAIL, WAND = 3001, 3002, 3003, 3004, 3005

_CIRCLE_WORLD = {
    "zon": "#30\nNobody~\nThe Quay~\n3000 3099 30 2 0 0 0 0 -1 -1\nS\n$\n",
    "wld": "#3001\nThe Quay~\nGulls.\n~\n30 0 0 0 0 1\nD0\n~\n~\n0 -1 3002\nS\n"
    "#3002\nThe Loft~\nNets.\n~\n30 0 0 0 0 0\nD2\n~\n~\n0 -1 3001\nS\n$~\n",
    "obj": "".join(
        f"#{vnum}\n{word}~\na {word}~\nA {word} lies here.~\n~\n"
        f"{kind} 0 0 0 0 {wear} 0 0 0 0 0 0 0\n{values}\n2 10 0 0 0\n{applies}"
        for vnum, word, kind, wear, values, applies in (
            (SWORD, "cutlass", 5, "an", "0 1 6 3", "A\n18 1\nA\n13 10\n"),
            (BAG, "satchel", 15, "a", "50 0 -1 0", ""),
            (BUN, "bun", 19, "a", "4 0 0 0", ""),
            (MAIL, "hauberk", 9, "ad", "5 0 0 0", ""),
            (WAND, "wand", 3, "ao", "10 5 5 1", ""),
        )
    )
    + "$~\n",
}
_ROM_AREA = """#AREA
quay.are~
The Quay~
{ All } Nobody  The Quay~
3000 3099

#OBJECTS
%s#0

#ROOMS
#3001
The Quay~
Gulls.
~
0 0 1
S
#0

#$
""" % "".join(  # noqa: UP031
    f"#{vnum}\n{word}~\na {word}~\nA {word} lies here.~\nsteel~\n"
    f"{kind} 0 {wear}\n{values}\n1 20 10 P\n{applies}"
    for vnum, word, kind, wear, values, applies in (
        (SWORD, "cutlass", "weapon", "AN", "sword 1 6 slash 0", "A\n18 1\nA\n13 10\n"),
        (BAG, "satchel", "container", "A", "50 0 0 50 100", ""),
        (BUN, "bun", "food", "A", "4 4 0 0 0", ""),
        (MAIL, "hauberk", "armor", "AD", "5 4 3 1 0", ""),
        (WAND, "wand", "wand", "AO", "10 5 5 'armor' 0", ""),
    )
)


def crypted(name: str, password: str = PASSWORD) -> str:
    hashed: str = get_crypt_handler("des_crypt").using(salt=name[:2]).hash(password)
    return hashed


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


class TbaGame:
    """Everyone wears mail, wields a cutlass, and has a wand and a satchel of buns."""

    def __init__(self, top: Path) -> None:
        self.top, self.lib = top, top / "lib"
        self._last_id = 0
        for suffix, text in _CIRCLE_WORLD.items():
            write(self.lib / "world" / suffix / f"30.{suffix}", text)
            write(self.lib / "world" / suffix / "index", f"30.{suffix}\n$\n")

    def add(self, name: str, more: str = "", buns: int = 2, **tags: object) -> Path:
        self._last_id += 1
        usual = {"Name": name, "Pass": tags.get("Pass") or crypted(f"{name}x"), "Clas": 3}
        usual |= {"Levl": 10, "Id": self._last_id, "Last": 1, "Hit": "40/90", "Mana": "100/100"}
        usual |= {"Move": "80/80", "Str": "15/0", "Dex": 12, "Cha": 11, "Ac": 100, "Gold": 70}
        lines = "".join(f"{tag:4}: {value}\n" for tag, value in (usual | tags).items())
        items = f"#{MAIL}\nLoc : 6\n\n#{SWORD}\nLoc : 17\n\n#{WAND}\nVals: 10 5 2 1\n\n"
        items += f"#{BUN}\nLoc : -1\nFlag: 0 0 0 0\nPerm: 0 0 0 0\nWear: 1 0 0 0\n\n" * buns
        write(self.rent(name), f"2 1 0 70 0 0\n{items}#{BAG}\n\n$~\n")
        return write(self.lib / "plrfiles" / "A-Z" / f"{name.lower()}.plr", lines + more)

    def rent(self, name: str) -> Path:
        return self.lib / "plrobjs" / "A-Z" / f"{name.lower()}.objs"


class RomGame:
    """Its people have what a `TbaGame`'s have."""

    def __init__(self, top: Path) -> None:
        self.top = top
        write(top / "area" / "area.lst", "quay.are\n$\n")
        write(top / "area" / "quay.are", _ROM_AREA)

    def add(
        self, name: str, more: str = "", buns: int = 2, sword: str = "", **keys: object
    ) -> Path:
        usual = {"Name": f"{name}~", "Race": "human~", "Cla": 3, "Levl": 10, "Exp": 10_500}
        usual |= {"HMV": "40 100 100 100 80 80", "HMVP": "90 100 80", "LLev": 1, "Hit": 1}
        usual |= {"Gold": 3, "Silv": 7, "ACs": "85 88 91 97", "Attr": "13 13 13 13 13", "Pnts": 40}
        usual["Pass"] = keys.get("Pass") or f"{crypted(name)}~"
        lines = "".join(f"{key} {value}\n" for key, value in (usual | keys).items())
        items = [(MAIL, 0, 5, ""), (SWORD, 0, 16, sword), (BAG, 0, -1, "")]
        items += [(BUN, 1, -1, "")] * buns + [(WAND, 0, -1, "Val 10 5 2 2 0\nSpell 3 'armor'\n")]
        blocks = "".join(
            f"#O\nVnum {vnum}\nNest {depth}\nCond 0\nWear {slot}\nCost 10\n{own}End\n\n"
            for vnum, depth, slot, own in items
        )
        return write(self.top / "player" / name, f"#PLAYER\n{lines}{more}End\n\n{blocks}#END\n")
