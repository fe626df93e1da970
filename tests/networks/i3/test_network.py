"""Intermud-3 as players and other muds meet it, over a real connection to a stand-in router."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_twisted import ensureDeferred
from twisted.internet.threads import deferToThread

from harness.server import Server
from mudserv.networks.i3.packets import Packet
from mudserv.networks.i3.service import i3
from mudserv.networks.i3.settings import I3Settings
from mudserv.server.protocols import CannotServe
from mudserv.testing import TestGame
from tests.support.i3_router import UP, Router
from tests.support.reacting import heard, made, started, until
from tests.support.wire import YARD

FAR = "Far Shore"


def settings(router="127.0.0.1:1", **more):
    table = {"router_name": "*hub", "name": "Our Mud", "channels": {"gossip": "chat"}} | more
    return I3Settings(router=router, **table)


@asynccontextmanager
async def joined():
    game, router = TestGame(YARD), Router()
    try:
        async with started(made(game, i3, settings(router.address))) as service:
            await until(service.muds.peers)
            router.service = service
            yield game, router, game.join("Ann")
    finally:
        await router.port.stopListening()


async def everything_told(router, seat):
    """A last tell marks the end, so that a test can show that something was not passed on."""
    router.send("tell", FAR, "end", seat.player.name.lower(), "End", "that is all")
    return (await heard(seat, "that is all")).splitlines()[:-1]


@ensureDeferred
async def test_it_joins_listens_and_keeps_the_routers_password():
    async with joined() as (_, router, ann):
        assert (await router.next("startup-req-3"))[:7] == [0, "*hub", 0, 0, 0, 0, 4000]
        assert await router.next("channel-listen") == [0, "*hub", 0, "chat", 1]
        assert router.service.status()[0][1].endswith("1 muds")
        assert "192.0.2.7 9000" in ann.do("mudinfo far_shore")
        assert "Unknown mud" in ann.do("tell bob@down hello")
        router.connection.transport.loseConnection()
        await until(lambda: not router.service.muds.write)
        assert "Other muds did not hear that." in ann.do("gossip anyone?")
        assert (await router.next("startup-req-3"))[3] == 4242


@ensureDeferred
async def test_tells_and_emotes_go_both_ways_as_text():
    async with joined() as (_, router, ann):
        router.send("tell", FAR, "bob", "ann", "Admin", "%^RED%^hi\x1b[2J\r\n<red>{x}")
        assert await heard(ann, "hi") == 'Bob@Far_Shore tells you, "hi  <red>{x}"'
        ann.do("reply 100%^RED%^ $N")
        assert await router.next("tell") == ["ann", FAR, "bob", "Ann", "100% ^RED% ^ $ N"]
        ann.do("tell bob@far_shore *waves")
        assert (await router.next("emoteto"))[-1] == "$N waves"
        router.send("emoteto", FAR, "bob", "ann", "Bob", "$N bows.")
        assert await heard(ann, "bows") == 'Bob@Far_Shore tells you, "*bows.*"'
        router.send("error", FAR, 0, "ann", "unk-user", "No bob here.", 0)
        assert await heard(ann, "No bob") == "Far_Shore answers: No bob here."
        router.send("tell", FAR, "bob", "zed", "Bob", "hello")
        assert (await router.next("error"))[1:4] == [FAR, "bob", "unk-user"]


@ensureDeferred
async def test_a_joined_channel_is_heard_once_and_no_other_leaves():
    async with joined() as (_, router, ann):
        ann.do("newbie help", "gossip hello")
        assert await router.next("channel-m") == ["ann", 0, 0, "chat", "Ann", "hello"]
        router.send("channel-m", "Our Mud", "ann", 0, "chat", "Ann", "hello")
        router.send("channel-m", FAR, "bob", 0, "other", "Bob", "elsewhere")
        router.send("channel-m", FAR, "bob", 0, "chat", "Bob", "hi")
        router.send("channel-e", FAR, "bob", 0, "chat", "Bob", "Ann is fired. $N")
        router.send("channel-t", FAR, "bob", 0, "chat", FAR, "cy", "$N hugs $O.", "", "Bob", "Cy")
        assert await everything_told(router, ann) == [
            'Bob@Far_Shore gossips, "hi"',
            "[gossip] Bob@Far_Shore Ann is fired. Bob@Far_Shore",
            "[gossip] Bob@Far_Shore hugs Cy@Far_Shore.",
        ]


@ensureDeferred
async def test_ignores_and_mutes_hold_and_a_flood_stays_here():
    async with joined() as (game, router, ann):
        ann.do("ignore bob@far_shore")
        router.send("tell", FAR, "bob", "ann", "Bob", "psst")
        router.send("channel-m", FAR, "bob", 0, "chat", "Bob", "psst")
        router.send("tell", "Unlisted", "cy", "ann", "Cy", "psst")
        assert await everything_told(router, ann) == []
        root = game.join("Root", role="admin")
        root.do("mute ann")
        ann.do("gossip muted", "tell bob@far_shore muted")
        assert "too much" in root.do(*["gossip spam"] * 30)
        assert (await router.next("channel-m"))[-1] == "spam"
        assert not [packet for packet in router.received if "muted" in packet]


@ensureDeferred
async def test_questions_are_answered_with_only_what_who_shows():
    async with joined() as (game, router, ann):
        ann.do("title the Bold")
        game.join("Root", role="admin").do("invis")
        router.send("who-req", FAR, "bob", 0)
        assert await router.next("who-reply") == [0, FAR, "bob", [["Ann", 0, "the Bold"]]]
        for name in ("root", "ann"):
            router.send("finger-req", FAR, "bob", 0, name)
            router.send("locate-req", FAR, "bob", 0, name)
        assert (await router.next("finger-reply"))[3:] == ["Root", 0, 0, 0, 0, -1, 0, 0, 0]
        assert (await router.next("finger-reply"))[3:5] == ["Ann", "Ann the Bold"]
        assert (await router.next("locate-reply"))[3:] == ["Our Mud", "Ann", 0, 0]


@ensureDeferred
async def test_a_title_gives_another_mud_no_color_code():
    async with joined() as (_, router, ann):
        ann.do("title %^FLASH%^")
        router.send("who-req", FAR, "bob", 0)
        assert (await router.next("who-reply"))[3] == [["Ann", 0, "% ^FLASH% ^"]]
        router.send("finger-req", FAR, "bob", 0, "ann")
        assert (await router.next("finger-reply"))[4] == "Ann % ^FLASH% ^"


@pytest.mark.parametrize(
    ("typed", "asked", "fields", "shown"),
    [
        ("who @far_shore", "who", [[["Bob", 3, "the Tall"], 7]], "Far_Shore has 1 player."),
        ("ifinger bob@far_shore", "finger", ["Bob", "", 0, 0, 0, -1], "Bob@Far_Shore is away."),
        ("interlocate bob", "locate", [FAR, "Bob", 0, 0], "Bob is playing on Far_Shore."),
    ],
)
@ensureDeferred
async def test_an_answer_is_shown_only_to_one_who_has_just_asked(typed, asked, fields, shown):
    async with joined() as (game, router, ann):
        answer = partial(router.send, f"{asked}-reply", FAR, 0, "ann", *fields)
        answer()
        assert await everything_told(router, ann) == []
        ann.do(typed)
        assert (await router.next(f"{asked}-req"))[0] == "ann"
        answer()
        assert (await everything_told(router, ann))[0] == shown
        game.wait(61)
        ann.read()
        answer()
        assert await everything_told(router, ann) == []


@ensureDeferred
async def test_a_bad_packet_costs_only_itself_and_a_huge_one_the_connection():
    async with joined() as (_, router, ann):
        router.connection.sendString(b"({oops\0")
        assert await everything_told(router, ann) == []
        assert "could not be read" in router.service.status()[0][1]
        router.connection.transport.write(b"\x7f\0\0\0")
        await until(lambda: "too long" in router.service.status()[0][1])


@ensureDeferred
async def test_a_refusal_is_told_to_staff():
    router = Router()
    router.refusal = "wrong password"
    async with started(made(TestGame(YARD), i3, settings(router.address))) as service:
        assert (await until(lambda: service.warnings))[0].endswith("says: wrong password")
    await router.port.stopListening()


def test_no_packet_of_any_shape_faults():
    game = TestGame(YARD)
    ann, service = game.join("Ann"), made(game, i3, settings())
    service.muds.write = lambda packet: None
    plain = st.sampled_from([0, -1, 1.5, "", "ann", "chat", "$N\x1b", FAR])
    fields = st.lists(st.recursive(plain, st.lists, max_leaves=4) | st.just({FAR: UP[:3]}))
    kinds = st.sampled_from([*service._inbound._handlers, "mudlist"])

    @given(kinds, st.sampled_from([FAR, "*hub"]), fields)
    def receive(kind, mud, fields):
        service.muds.update({FAR: UP})
        game.wait(1)
        ann.do("who @far_shore", "ifinger bob@far_shore", "interlocate bob")
        service.receive(None, Packet.of([kind, 5, mud, "bob", 0, "ann", *fields]))
        assert "\x1b" not in ann.read()

    receive()


def test_settings_that_cannot_work_say_why():
    with pytest.raises(ValueError, match="HOST:PORT"):
        settings("hub.example")
    with pytest.raises(ValueError, match=r"\*hub"):
        settings(router_name="hub")
    with pytest.raises(CannotServe, match=r"no channel 'gosip'.*gossip"):
        made(TestGame(YARD), i3, settings(channels={"gosip": "chat"}))


@ensureDeferred
async def test_a_real_server_rejoins_after_a_hot_restart_and_can_mute_a_mud(home, mill):
    router = Router()
    table = f'[i3]\nrouter = "{router.address}"\nrouter_name = "*hub"\n'
    server = Server(home, "--world", mill, settings=table)
    await deferToThread(server.start)
    try:
        await router.next("startup-req-3")
        ann = await deferToThread(server.create, "Ann")
        await deferToThread(server.mudserv, "staff", "Ann", "owner")
        await deferToThread(server.mudserv, "restart")
        assert (await router.next("startup-req-3"))[3] == 4242
        router.send("tell", FAR, "bob", "ann", "Bob", "still here")
        await deferToThread(ann.expect, "still here")
        assert "*hub at" in await deferToThread(server.mudserv, "status")
        ann.send("intermud mute far_shore")
        await deferToThread(ann.command, "mudlist", "9000 (muted)")
    finally:
        await deferToThread(server.__exit__, None)
        await router.port.stopListening()
