import gzip

import pytest
from passlib.hash import md5_crypt

from harness.old_games import BAG, BUN, MAIL, PASSWORD, SWORD, WAND, crypted, write
from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import DamageType, ItemFlag, Slot, Stat
from mudserv.engine.world import Role
from mudserv.game.characters.affects import seconds_left
from mudserv.game.characters.migrated import Leftovers
from mudserv.game.characters.progress import gain_experience, set_level
from mudserv.game.characters.skills import Training
from mudserv.game.characters.titles import TypedTitle
from mudserv.game.ruleset import formulas
from mudserv.game.spawning import spawn_mob

GULL = (
    "#3001\ngull~\na gull~\nA gull waits.\n~\n~\nhuman~\nAB 0 0 0\n"
    "1 0 1d1+19 1d1+9 1d2+0 peck\n9 9 9 9\n0 0 0 0\nstand stand none 0\n0 0 small 0\n"
)


def held(holder):
    return {item.proto.id: item for item in holder.items}


@pytest.mark.parametrize("family", ["tbamud", "rom"])
def test_a_regular_finds_their_gear_where_it_was_and_counted_once(move, family):
    getattr(move, family)().add("Brann")
    report = move.run()
    move.play()
    player = move.login("Brann").player
    assert player.wearing(Slot.BODY).proto.id == MAIL
    assert [each.proto.id for each in held(player)[BAG].items] == [BUN, BUN]
    assert held(player)[WAND].proto.magic.charges == 2
    assert (player.stat(Stat.HEALTH), player.stat(Stat.HITROLL), player.health) == (100, 1, 40)
    assert player.gold == {"tbamud": 70, "rom": 307}[family]
    assert ["items", "6", "6"] in map(str.split, report.split("\n"))
    assert crypted("Brann")[2:].encode() not in move.home.database.read_bytes()


def test_a_saved_apply_replaces_the_prototypes_at_its_index(move):
    old = move.tbamud()
    old.add("Brann")
    own = "Shrt: a \tRred\tn <b> cutlass\nAff : 1 19 3\n"
    write(old.rent("Brann"), f"2 1 0 0 0 0\n#{SWORD}\nLoc : 17\n{own}\n$~\n")
    move.run()
    move.play()
    sword = move.login("Brann").player.wearing(Slot.WIELD)
    assert sword.proto.modifiers == {Stat.HITROLL: 1, Stat.DAMROLL: 3}
    assert sword.name == "a red <b> cutlass"


def test_an_enchanted_item_has_only_its_own_bonuses_and_a_passing_spell_fades(move):
    spells = "Affc 'enchant weapon' 1 20 -1 2 19 0\nAffc 'bless' 1 20 2 0 0 256\n"
    move.rom().add(
        "Brann", "Affc 'armor' 0 20 3 -20 17 0\n", sword=f"Enchanted\nExtF 256\n{spells}"
    )
    move.run()
    game = move.play()
    player = move.login("Brann").player
    sword, rules = player.wearing(Slot.WIELD), formulas(game.world)
    assert sword.proto.modifiers == {Stat.DAMROLL: 2}
    assert ItemFlag.BLESSED in sword.proto.flags
    assert rules.armor_class(player, DamageType.BASH) == 68
    game.wait(3 * 60 + 1)
    assert ItemFlag.BLESSED not in sword.proto.flags
    assert rules.armor_class(player, DamageType.BASH) == 88


def test_items_that_the_world_lacks_are_kept_with_what_they_held(move):
    old = move.tbamud()
    old.add("Brann")
    letter = "#65535\nName: letter\nShrt: a letter\nADes:\nCome home.\n~\nType: 16\nWear: 1 0 0 0\n"
    write(old.rent("Brann"), f"2 1 0 0 0 0\n#{BUN}\nLoc : -1\n\n#999\n\n{letter}\n$~\n")
    assert "the world has no item 999" in move.run()
    move.play()
    seat = move.login("Brann")
    assert [each.proto.id for each in held(seat.player)[999].items] == [BUN]
    assert "Come home." in seat.do("look letter")


def test_a_forks_class_race_and_keys_are_kept(move):
    more = "Sk 50 'kick'\nMotto Two lines\nof it~\nGlory 12\nOldPass Br0123456789a~\n"
    move.rom().add("Brann", more, Cla=7, Race="selkie~", Exp=9_000_000)
    report = move.run()
    game = move.play()
    seat = move.login("Brann")
    assert "selkie" in seat.do("score").lower()
    assert formulas(game.world).proficiency(seat.player, "kick") == 50
    assert seat.player.facet(Leftovers).by_key == {"Motto": "Two lines\nof it", "Glory": "12"}
    assert "Glory (1)" in report
    assert "[class7]" in (move.home.rules / "classes.toml").read_text()
    assert "[selkie]" in (move.home.rules / "races.toml").read_text()
    game.turn(gain_experience, game.world, seat.player, 10)
    assert seat.player.level == 10


def test_a_title_keeps_its_colors_and_a_prompt_its_gauges(move):
    move.tbamud().add("Brann", Titl="the \tRRed\tn", Pref="ef 0 0 0")
    move.run()
    move.play()
    seat = move.login("Brann")
    assert "Brann the Red" in seat.do("who")
    assert seat.player.facet(TypedTitle).text == "the @RRed@n"
    assert str(seat.prompt) == "40H 100M > "


def test_who_gets_in(move):
    old = move.rom()
    old.add("Staff", Levl=60, Pass=f"{md5_crypt.hash('ox')}~")
    old.add("Denied", Act="X")
    old.add("Frozen", Act="Y")
    old.add("Blank", Pass="~")
    packed = old.add("Packed", Tru=57)
    packed.with_suffix(".gz").write_bytes(gzip.compress(packed.read_bytes()))
    packed.rename(packed.with_name("Spare"))
    report = move.run()
    move.play()
    assert move.login("Staff", "ox").player.role is Role.OWNER
    assert move.login("Packed").player.role is Role.ADMIN
    assert "banned" in move.login("Denied").greeting
    assert "frozen" in move.login("Frozen").do("look")
    assert "locked" in move.login("Blank").greeting
    assert "Spare: a copy of the file of Packed (6 items, 307 coins)" in report


def test_plain_passwords_work_but_a_strange_hash_is_never_one(move):
    old, strange = move.tbamud(), "$2b$12$" + "a" * 53
    old.add("Brann", Pass="longhammer")
    old.add("Cora", Pass=strange)
    move.run()
    move.play()
    assert move.login("Brann", "longhammer").player.name == "Brann"
    assert "locked" in move.login("Cora", strange).greeting


def test_a_fork_with_more_levels_makes_no_staff_until_told_theirs(move):
    old = move.tbamud()
    old.add("Brann", Levl=90)
    old.add("Cora", Levl=110)
    assert "--staff-levels" in move.run()
    assert "Cora: level 110, now owner" in move.run("--staff-levels", "101-110")
    move.play()
    assert move.login("Brann").player.role is Role.PLAYER


@pytest.mark.parametrize("damage", ["cut", "rent", "zeros", "word"])
def test_a_damaged_file_costs_only_its_character_until_it_is_mended(move, damage):
    old = move.tbamud()
    old.add("Cora")
    path = old.add("Brann")
    path = old.rent("Brann") if damage == "rent" else path
    whole = path.read_text()
    spoilt = {"zeros": whole.replace("Gold", "\0\0\0\0"), "word": whole.replace(": 70", ": many")}
    path.write_text(spoilt.get(damage, whole[:60]))
    assert f"Brann: {path}" in move.run()
    game = move.play()
    assert move.login("Cora").player.gold == 70
    assert "locked" in move.login("Brann").greeting
    assert "taken" in game.connect().do(f"create Brann {PASSWORD}")
    path.write_text(whole)
    move.run()
    move.play()
    assert move.login("Brann").player.gold == 70


def test_a_pet_keeps_its_wounds_its_spells_and_its_gear(move):
    old = move.rom()
    area = old.top / "area" / "quay.are"
    area.write_text(area.read_text().replace("#ROOMS", f"#MOBILES\n{GULL}#0\n\n#ROOMS"))
    path = old.add("Brann")
    pet = "#MOBILE\nVnum 3001\nSex 2\nHMV 15 33 0 0 0 0\nAffc 'armor' 0 9 24 -20 17 0\n"
    pet += f"#O\nVnum {MAIL}\nWear 5\nEnd\nEndMobile\n"
    path.write_text(path.read_text().replace("#END", f"{pet}#END"))
    move.run()
    game = move.play()

    brann = move.login("Brann").player
    [gull] = brann.pets
    assert (gull.health, [each.name for each in gull.worn]) == (15, ["a hauberk"])
    assert (gull.sex, gull.stat(Stat.HEALTH)) == ("female", 33)
    assert gull.affects["armor"].modifiers == {"armor": 20}
    assert seconds_left(game.world, gull, "armor") == pytest.approx(24 * 60, abs=5)
    assert [each.name for each in brann.items] == ["a satchel", "a wand"]


def test_a_forks_high_mortal_gets_no_skills_of_staff_and_its_levels_are_remembered(move):
    old = move.tbamud()
    old.add("Brann", "Skil:\n134 40\n0 0\n", Levl=50)
    old.add("Cora", Levl=110)
    assert "levels ran to 100, and end at 30 here" in move.run("--staff-levels", "101-110")
    assert "Cora: level 110, now owner" in move.run()
    move.play()
    assert move.login("Brann").player.facet(Training).learned == {"kick": 40}


def test_copies_in_other_folders_neither_win_nor_come_back(move):
    old = move.rom()
    for name, folder, level in (("Cora", "backup", 2), ("Cora", "c", 10), ("Esk", "deleted", 60)):
        path = old.add(name, Levl=level)
        write(path.parent / folder / name, path.read_text())
        path.unlink()
    assert "deleted: is no folder of an initial" in move.run()
    assert "esk" not in move.play().world.roster
    assert move.login("Cora").player.level == 10


def test_a_point_that_is_bought_off_keeps_a_level_that_was_counted_otherwise(move):
    old = move.rom()
    old.add("Brann", Exp=900, Pnts=45, Trai=2)
    old.add("Cora", Levl=1, Exp=1000)
    move.run()
    game, brann = move.play(), move.login("Brann")
    trainer = MobProto(id=9, name="a sage", keywords="sage", behaviors=("trainer",))
    game.turn(spawn_mob, game.world, trainer, brann.player.room)

    assert "44 creation points" in brann.do("gain points")
    game.turn(gain_experience, game.world, brann.player, 1)
    assert brann.player.level == 10
    assert "settled" in move.login("Cora").do("customize add dodge")


def test_whois_knows_those_who_have_yet_to_come_back(move):
    old = move.tbamud()
    old.add("Brann", Titl="the Bold", Last=1000)
    old.add("Cora", Levl=34)
    move.run()
    game = move.play()
    game.world.date = lambda: 1000 + 3 * 86400
    esk = game.join("Esk")
    assert esk.do("whois brann") == "Brann the Bold, level 10 warrior. Last here 3 days ago."
    assert esk.do("whois cora") == "Cora, owner. Not playing."


def test_spaces_that_an_editor_has_left_change_nothing(move):
    old = move.tbamud()
    mail = write(old.lib / "etc" / "plrmail", "### 1 1 5\nHello.\n~\n")
    for path in (old.add("Brann"), old.rent("Brann"), mail):
        path.write_text(path.read_text().replace("\n", " \n") + "  \n")
    move.run()
    move.play()
    brann = move.login("Brann")
    assert "1 letter" in brann.greeting and len(brann.player.worn) == 2


def test_a_copy_of_the_game_without_its_players_removes_nobody(move):
    path = move.rom().add("Brann")
    move.run()
    path.unlink()
    assert "has no characters" in move.run(status=1)
    assert "brann" in move.play().world.roster


TITLES = {
    "rom": (
        "const.c",
        'char *const title_table[4][MAX + 1][2] = { {{"A", "A"}}, {}, /* {} */ {},\n{'
        + '{"Oar", "Oar"}, ' * 11
        + '{"Bosun", "Mate"}}};\nconst x[] = {{"B", "B"}};',
    ),
    "tbamud": (
        "class.c",
        "".join(
            f"char *title_{sex}(int c, int l)\n{{\n case CLASS_WARRIOR: switch (l) {{\n"
            f'  case 11: return "the {title}";\n  default: return "the Oar";\n }}\n}}\n'
            for sex, title in (("male", "Bosun"), ("female", "Mate"))
        ),
    ),
}


@pytest.mark.parametrize("family", TITLES)
def test_the_next_level_brings_the_old_games_own_title(move, family):
    old = getattr(move, family)()
    old.add("Cora", Sex=2, Titl="the Oar" + "~" * (family == "rom"))
    write(old.top / "src" / TITLES[family][0], TITLES[family][1])
    move.run(), move.run()
    game, cora = move.play(), move.login("Cora").player
    game.turn(set_level, game.world, cora, 11)
    assert cora.title == "the Mate"
