"""What only a fork's loaders can tell: its columns, doors, chances and limits."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.samples import CIRCLE, TBAMUD, complaints, edited
from tests.importers.test_layouts import defines, read

HEADER = defines("SECT_", "INSIDE CITY FIELD FOREST HILLS A B C D E")
ZONE = "#1\nZ~\n100 199 10 1\n{}\nS\n$\n"


def with_source(tmp_path, files, code, header=""):
    return read(tmp_path, files, {"structs.h": f"{HEADER}\n\n\n{header}", "db.c": code})


def loader(name, body):
    return f"void {name}(FILE *fl);\n\nvoid {name}(FILE *fl)\n{{\n  {body}\n}}\n"


def weights(fourth):
    return loader(
        "parse_object",
        'get_line(fl, line); sscanf(line, "%d %d %d %d", t, t + 1, t + 2, &t[3]);'
        f"obj->weight = t[0]; GET_OBJ_COST(obj) = t[1]; obj->set_rent(t[2]); {fourth}"
        'get_line(fl, line); sscanf(line, "%d %d", t, t + 3); obj->affected[0].location = t[3];',
    )


def remarks(reading):
    """Less the one that these scraps of source always earn."""
    told = "".join(each.partition("although the source ")[2] for each in reading.assumptions)
    return re.sub("(; )?loads [a-z, ]* not examined", "", told).lstrip("; ")


@pytest.mark.parametrize(
    ("fourth", "level", "hours", "kept"),
    [
        ("GET_OBJ_LEVEL(obj) = t[3];", 4, None, {}),
        ("obj->obj_flags.timer = MAX(0, t[3]);", 0, 4, {}),
        ("obj->rust = t[3];", 0, None, {"rust": "4"}),
        ("/* obj->level = t[3]; */", 0, None, {"line 3": "1 5 0 4"}),
    ],
)
def test_a_column_means_what_the_loader_does_with_it(tmp_path, fourth, level, hours, kept):
    files = edited(TBAMUD, "obj/1.obj", "1 5 0 4 12", "1 5 0 4")
    reading, world = with_source(tmp_path, files, weights(fourth))
    cup = world.items[100]

    assert (cup.cost, cup.level, cup.lifetime_hours) == (5, level, hours)
    assert {key: value for key, value in cup.foreign.items() if key in ("rust", "line 3")} == kept
    assert not remarks(reading)


@pytest.mark.parametrize(("hitroll", "told"), [("20 - t[1]", False), ("25 - t[1]", True)])
def test_a_sum_of_the_forks_own_is_reported(tmp_path, hitroll, told):
    code = loader(
        "parse_simple_mob",
        'sscanf(line, " %d %d %d %dd%d+%d %dd%d+%d ", t, t+1, t+2, t+3, t+4, t+5, t+6, t+7, t+8);'
        f"GET_LEVEL(m) = t[0]; m->hitroll = {hitroll}; m->armor = 10 * t[2];",
    )
    reading, world = with_source(tmp_path, CIRCLE, code)

    assert (world.mobs[100].health, world.mobs[100].damage) == ("2d6+60", "1d4+1")
    assert remarks(reading) == "changes mobs (thac0) as it loads them" * told


@pytest.mark.parametrize(
    ("body", "door"),
    [
        ("if (t[0] == 1) x = EX_ISDOOR; else if (t[0] == 3) x = EX_ISDOOR | EX_WARM;", "open"),
        ("switch (t[0]) { case 3: x = EX_ISDOOR | EX_SECRET; break; }", "open hidden"),
        ("if (t[0] == 3) x = EX_CLIMB;", None),
        ("way->exit_info = t[0];", "closed"),
    ],
)
def test_kinds_of_door(tmp_path, body, door):
    flags = defines("EX_", "ISDOOR CLOSED LOCKED PICKPROOF", lambda bit: f"(1 << {bit})")
    files = edited(TBAMUD, "wld/1.wld", "4 65535 101", "3 65535 101")
    _, world = with_source(tmp_path, files, loader("setup_dir", body), flags)
    found = next(way.door for way in world.rooms[100].exits.values() if way.to == 101)

    assert (found and f"{found.state}{' hidden' * found.hidden}") == door


@pytest.mark.parametrize(("target", "to"), [("t[2]", 0), ("t[2] == 0 ? NOWHERE : t[2]", None)])
def test_whether_an_exit_can_lead_to_room_0(tmp_path, target, to):
    files = TBAMUD | {"wld/1.wld": "#100\nR~\n~\n1 0 0\nD0\n~\n~\n0 -1 0\nS\n$\n"}
    _, world = with_source(tmp_path, files, loader("setup_dir", f"way->to_room = {target};"))

    assert world.rooms[100].exits["north"].to == to


def resets(condition, before=""):
    return loader(
        "reset_zone",
        f"switch (ZCMD.command) {{ case 'M': {before} if ({condition}) read_mobile(1); break;"
        "case 'O': if (obj_index[ZCMD.arg1].number < ZCMD.arg2) read_object(1); break; }",
    )


BELOW = "mob_index[ZCMD.arg1].number < ZCMD.arg2"


@pytest.mark.parametrize(
    ("code", "chance", "limit", "remark"),
    [
        (resets(f"{BELOW} && number(1, 100) >= ZCMD.arg4"), 70, 20, ""),
        (resets(f"{BELOW} && ZCMD.arg4 >= roll", "roll = rand_number(1, 100);"), 30, 20, ""),
        (resets("number(0, 99) < ZCMD.arg2"), 20, None, ""),
        (resets(BELOW), 100, 20, ""),
        (resets(f"{BELOW} && !number(0, moon)"), 30, 20, "draws lots"),
        (resets("in_zone(ZCMD.arg1) < ZCMD.arg2"), 100, 20, "limits the copies"),
    ],
)
def test_chances_and_limits(tmp_path, code, chance, limit, remark):
    files = CIRCLE | {"zon/1.zon": ZONE.format("M 0 100 20 100 30")}
    reading, world = with_source(tmp_path, files, code)
    (step,) = world.zones[1].resets

    assert (step.chance, step.limit) == (chance, limit)
    assert remark in remarks(reading)
    assert bool(remarks(reading)) == bool(remark)


@pytest.mark.parametrize(("waiver", "limits"), [("", (0, 0)), (" || ZCMD.arg2 == 0", (None, 1))])
def test_a_limit_of_0_may_be_none(tmp_path, waiver, limits):
    files = CIRCLE | {"zon/1.zon": ZONE.format("M 0 100 0 100")}
    (step,) = with_source(tmp_path, files, resets(BELOW + waiver))[1].zones[1].resets

    assert (step.limit, step.room_limit) == limits


@pytest.mark.parametrize(("first", "told"), [("1", False), ("0", True)])
def test_other_values_for_a_weapons_dice_are_reported(tmp_path, first, told):
    code = loader("hit", f"dam += dice(GET_OBJ_VAL(held, {first}), GET_OBJ_VAL(held, SIDES));")
    reading, _ = with_source(tmp_path, CIRCLE, code, "#define SIDES 2\n")

    assert ("weapon's dice" in remarks(reading)) == told


@pytest.mark.parametrize("mini", [0, 1])
def test_a_game_that_always_starts_as_a_mini_world_is_reported(tmp_path, mini):
    reading, _ = with_source(tmp_path, CIRCLE, f"int mini_mud = {mini};\n")

    assert ("mini world" in remarks(reading)) == mini


def test_a_table_that_no_header_has_comes_from_the_names_that_the_game_prints(tmp_path):
    code = 'const char *room_bits[] = { "!MOB", "DARK", "WET", "PEACEFUL", "\\n" };\n'
    reading, world = with_source(tmp_path, edited(CIRCLE, "wld/1.wld", "dj", "ac"), code)

    assert (world.rooms[100].flags, world.rooms[101].flags) == (
        {"no_mobs"},
        {"no_mobs", "peaceful"},
    )
    assert complaints(reading) == []


@pytest.mark.parametrize(("base", "told"), [(20, False), (30, True)])
def test_a_sum_in_a_loader_of_dikus_kind(tmp_path, base, told):
    body = f'fscanf(fl, "%d", &tmp); mob->hitroll = {base} - tmp; mob->armor = 10 * tmp;'
    reading, _ = with_source(tmp_path, CIRCLE, loader("boot_mobs", f"{body} reset_zone(1);"))

    assert remarks(reading) == "changes mobs (thac0) as it loads them" * told


def test_a_loader_is_read_to_its_end_whatever_its_indents(tmp_path):
    files = edited(TBAMUD, "obj/1.obj", "1 5 0 4 12", "1 5 0 4")
    code = weights("if (odd) { log(\"}\", '}');\n}\nobj->timer = t[3];")

    assert with_source(tmp_path, files, code)[1].items[100].lifetime_hours == 4


MOB = 'sscanf(line, "%s %d %d", f1, t, t + 1); MOB_FLAGS(mob) = asciiflag_conv(f1);'
GOLD = f"{MOB} GET_GOLD(mob) = t[0];"


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        (GOLD, ""),
        (f"GET_GOLD(mob) = 5; {GOLD}", ""),
        (f"{MOB} if (old) GET_GOLD(mob) = t[0]; else GET_GOLD(mob) = 0;", ""),
        (f"{MOB} if (count < 3) t[1] = 0; GET_ALIGNMENT(mob) = t[1];", ""),
        (f"{GOLD} SET_BIT(MOB_FLAGS(mob), MOB_ISNPC); zone->gold = 0;", ""),
        (f"{GOLD}\n#if 0\nGET_GOLD(mob) = 0;\n#endif\n", ""),
        (f"{GOLD} mob->points.gold = 0;", "gold"),
        (f"{GOLD} if (rich) GET_GOLD(mob) *= 2;", "gold"),
        (f"{GOLD} mob->set_gold(t[0] / 2);", "gold"),
        (f"{GOLD} tax(mob);", "gold"),
        (f"{MOB} GET_GOLD(mob) = 9 * GET_LEVEL(mob); GET_EXP(mob) = 0;", "gold, experience"),
        (f"{MOB} if (t[1] > 0) t[1] = 1000; GET_ALIGNMENT(mob) = t[1];", "alignment"),
        (f"{MOB} REMOVE_BIT(MOB_FLAGS(mob), MOB_ISNPC | MOB_WIMPY);", "flags"),
    ],
)
def test_a_field_that_a_loader_changes_is_named(tmp_path, body, fields):
    code = loader("parse_mobile", body) + loader("tax", "mob->gold -= 1;")
    told = remarks(with_source(tmp_path, CIRCLE, code)[0])

    assert told == (fields and f"changes mobs ({fields}) as it loads them")


def test_changes_to_a_copy_of_an_item_and_to_a_shop_are_named(tmp_path):
    copy = "  void db7_read_object(int nr)\n  { *obj = protos[nr]; GET_OBJ_COST(obj) = 0; }\n"
    shop = 'read_line(fl, "%f", &SHOP_BUYPROFIT(n)); if (x) SHOP_BUYPROFIT(n) = 1.1;'
    source = {
        "structs.h": HEADER,
        "db.c": copy + weights(""),
        "shop.c": loader("boot_the_shops", shop),
    }
    reading, _ = read(tmp_path, CIRCLE, source)

    assert remarks(reading) == "changes items (cost), shops (markup) as it loads them"
    assert "loads rooms, mobs with code that was not examined" in "".join(reading.assumptions)


@pytest.mark.parametrize(("further", "told"), [("0", False), ("-t[0]", True)])
def test_doors_beyond_the_numbered_kinds_are_reported(tmp_path, further, told):
    body = f"if (t[0] == 1) way->exit_info = EX_ISDOOR; else way->exit_info = {further};"
    reading, _ = with_source(tmp_path, CIRCLE, loader("setup_dir", body))

    assert ("numbers its doors" in remarks(reading)) == told


WHOLE = (
    weights("obj->timer = t[3];")
    + resets(f"{BELOW} && number(1, 100) >= ZCMD.arg4")
    + loader("setup_dir", "if (t[0] == 3) x = EX_ISDOOR; way->to_room = t[2];")
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, len(WHOLE)), st.integers(0, 30), st.text("{}()\"';%d*/,t[]0\n", max_size=5))
def test_damaged_source_costs_no_record(tmp_path_factory, start, length, inserted):
    code = WHOLE[:start] + inserted + WHOLE[start + length :]
    _, world = with_source(tmp_path_factory.mktemp("fork"), CIRCLE, code)

    assert (len(world.rooms), len(world.mobs), len(world.items)) == (2, 1, 3)


@pytest.mark.parametrize(("call", "kept"), [("", True), ("parse_at(text);", False)])
def test_an_at_sign_is_a_code_only_in_a_game_that_has_those(tmp_path, call, kept):
    files = {name: text.replace("@", "") for name, text in TBAMUD.items()}
    files = edited(files, "wld/1.wld", "Mind the", "Ask kiln@home of the")
    _, world = with_source(tmp_path, files, loader("fread_string", call))

    assert ("kiln@home" in world.rooms[100].description) == kept


def test_a_spell_whose_macro_is_cut_short(tmp_path):
    spells = defines("SPELL_", "NONE FIREBALL SANCTUARY CURE_LIGHT CHARM")
    _, world = with_source(tmp_path, edited(CIRCLE, "obj/1.obj", "16 201", "4 -1"), "", spells)

    assert world.items[103].magic.spells == ("charm person",)
