"""The bridge on the real reactor, against a stand-in for Discord."""

import re
import ssl
import threading
from contextlib import asynccontextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from harness.certificates import write_certificate
from harness.server import Server, wait_until
from mudserv.networks import backoff
from mudserv.networks.discord import posting
from mudserv.networks.discord.service import discord as network
from mudserv.networks.discord.settings import TOKEN_VARIABLE, DiscordSettings
from mudserv.server.protocols import CannotServe
from mudserv.testing import TestGame
from tests.support.discord import ALERTS, GOSSIP, TOKEN, Discord, user
from tests.support.reacting import heard, made, started, until
from tests.support.wire import YARD

HEARTBEAT, IDENTIFY, RESUME = 1, 2, 6


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr(backoff, "_POLICY", lambda failures: 0.02)
    with Discord() as running:
        yield running


def bridge(discord, game=None, **more):
    table = {"channels": {"gossip": int(GOSSIP)}, "alerts": ALERTS, "token": TOKEN} | more
    return made(game or TestGame(YARD), network, DiscordSettings(api=discord.api, **table))


def state(service):
    return service.status()[0][1]


@asynccontextmanager
async def connected(discord):
    game = TestGame(YARD)
    async with started(bridge(discord, game)) as service:
        await until(lambda: state(service) == "connected")
        yield game, service, game.join("Ann")


async def posted(discord, words):
    await until(lambda: any(words in body["content"] for _, body in discord.posts))
    return "\n".join(body["content"] for _, body in discord.posts).splitlines()


@ensureDeferred
async def test_a_players_words_are_posted_as_text_that_mentions_nobody(discord):
    async with connected(discord) as (game, _, ann):
        assert discord.sent(IDENTIFY)[0]["intents"] == 1 << 9 | 1 << 15
        game.join("Root", role="admin").do("mute ann")
        ann.do("gossip muted")
        game.join("Bob").do("newbie private", "gossip @everyone <@1> **hi** http://x")
        told = r"**Bob**: \@everyone \<\@1\> \*\*hi\*\* http\:\/\/x"
        assert await posted(discord, "hi") == [told]
        assert discord.posts[0][1]["allowed_mentions"] == {"parse": []}


@given(st.text(max_size=3000) | st.just("😀" * 3000) | st.just("*" * 3000))
def test_any_text_fits_a_message_with_all_its_punctuation_escaped(text):
    line = posting.escaped(text)
    assert not re.search(r"[*_~|`<>@#\[:\\]", re.sub(r"\\.", "", line))
    assert len(line.encode("utf-16-le")) // 2 < posting.MAX_MESSAGE - 100


@ensureDeferred
async def test_what_is_said_there_is_one_line_from_someone_at_discord(discord):
    async with connected(discord) as (_, _, ann):
        ann.do("ignore troll@discord")
        discord.say("unheard", "troll")
        discord.say("unheard", channel=ALERTS)
        discord.say("unheard", author=user("bridge", bot=True))
        discord.say("unheard", webhook_id="7")
        discord.say("quit\n\x1b[2J<red>{x} <@2> <:wave:55> <#9>", "ann", mentions=[user("cy")])
        assert (
            await heard(ann, "quit")
            == 'Ann@discord gossips, "quit [2J<red>{x} @cy :wave: #channel"'
        )
        assert ann.player.present and not discord.posts


@ensureDeferred
async def test_who_hides_hidden_staff_and_reports_go_to_the_private_channel(discord):
    async with connected(discord) as (game, _, ann):
        game.join("Root", role="admin").do("invis")
        discord.say("!WHO")
        [row] = await posted(discord, "Ann")
        assert "Root" not in row
        ann.do("bug the geese")
        await posted(discord, "geese")
        assert [channel for channel, _ in discord.posts] == [GOSSIP, ALERTS]


@pytest.mark.parametrize(
    "upset",
    [
        (429, {"code": 0, "message": "Slow", "retry_after": 0.3, "global": False}, {}),
        (429, {"code": 0, "message": "Slow", "retry_after": 0.3, "global": True}, {}),
        (200, None, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.3}),
    ],
)
@ensureDeferred
async def test_a_rate_limit_is_waited_out(discord, upset):
    async with connected(discord) as (_, _, ann):
        discord.upsets.append(upset)
        began = reactor.seconds()
        ann.do("gossip one", "gossip two", "gossip three")
        await posted(discord, "three")
        assert reactor.seconds() - began >= 0.3
        assert discord.posts[-1][1]["content"] == "**Ann**: two\n**Ann**: three"


@ensureDeferred
async def test_an_outage_repeats_no_message_and_loses_only_the_oldest(discord, monkeypatch):
    monkeypatch.setattr(posting, "MAX_WAITING", 2)
    async with connected(discord) as (_, _, ann):
        discord.upsets += [(502, None, {})] * 2
        ann.do(*[f"gossip {word}" for word in "abcde"])
        lines = await posted(discord, ": e")
        assert lines[3:] == ["*(2 lines were lost.)*", "**Ann**: d", "**Ann**: e"]
        assert len({body["nonce"] for _, body in discord.posts[:3]}) == 1


@ensureDeferred
async def test_a_message_that_is_under_way_outlasts_a_restart_with_its_nonce(discord):
    async with connected(discord) as (_, service, ann):
        ann.do("gossip one", "gossip two")
        saved = service.save_state(None)
        await posted(discord, "two")
    [first, _], discord.posts = discord.posts, []

    successor = bridge(discord)
    successor.restore_state(saved)
    async with started(successor):
        assert await posted(discord, "two") == ["**Ann**: one", "**Ann**: two"]
    assert discord.posts[0] == first


@pytest.mark.parametrize(
    ("upset", "resumes"),
    [
        (lambda discord: discord.send(7), True),
        (lambda discord: discord.send(9, True), True),
        (lambda discord: discord.send(9, False), False),
        (lambda discord: discord.socket.socket.shutdown(2), True),
        (lambda discord: discord.socket.close(4000), True),
        (lambda discord: discord.socket.close(4009), False),
    ],
)
@ensureDeferred
async def test_a_lost_gateway_is_resumed_if_it_can_be(discord, upset, resumes):
    async with connected(discord):
        threading.Thread(target=upset, args=[discord]).start()
        await until(lambda: len(discord.sent(IDENTIFY) + discord.sent(RESUME)) == 2)
        wanted = [{"token": TOKEN, "session_id": "s1", "seq": 1}] if resumes else []
        assert discord.sent(RESUME) == wanted
        last = [each for each in discord.received if each["op"] != HEARTBEAT][-1]
        assert last["path"] == "/r" * resumes + "/?v=10&encoding=json"


@ensureDeferred
async def test_heartbeats_go_on_until_one_is_not_answered(discord):
    discord.interval = 150
    async with started(bridge(discord)):
        await until(lambda: discord.sent(HEARTBEAT).count(1) >= 2)
        discord.acknowledging = False
        await until(lambda: discord.sent(RESUME))
        assert discord.closed_with[0] not in (1000, 1001)


@pytest.mark.parametrize(
    ("table", "code", "told", "gives_up"),
    [
        ({"token": "wrong.token"}, None, "the token is wrong", True),
        ({}, 4014, "turn on Message Content Intent", True),
        ({"alerts": "999"}, None, "there is no channel 999", False),
    ],
)
@ensureDeferred
async def test_a_wrong_set_up_is_named(discord, table, code, told, gives_up):
    discord.close_on_identify = code
    async with started(bridge(discord, **table)) as service:
        [warning] = await until(lambda: service.warnings)
        assert told in warning and told in state(service)
        assert bool(service.running) != gives_up


@ensureDeferred
async def test_the_token_is_not_sent_to_a_gateway_whose_certificate_is_not_trusted(tmp_path):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*write_certificate(tmp_path))
    with Discord(tls) as discord:
        async with started(bridge(discord)) as service:
            await until(lambda: "certificate" in state(service))
        assert not discord.received


def test_the_token_can_live_outside_the_settings(tmp_path, monkeypatch):
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfa.b\r\n")
    assert DiscordSettings(channels={}, token_file="token").read_token(tmp_path) == "a.b"
    for table in ({}, {"token_file": "absent"}, {"token": "Bot s3cret"}):
        with pytest.raises(CannotServe) as raised:
            DiscordSettings(channels={}, **table).read_token(tmp_path)
        assert "s3cret" not in str(raised.value)
    with pytest.raises(ValueError, match="https"):
        DiscordSettings(channels={}, api="http://discord.example")


def test_a_real_server_resumes_after_a_hot_restart_and_never_logs_the_token(home, mill, discord):
    table = f'[discord]\napi = "{discord.api}"\nchannels.gossip = {GOSSIP}\n'
    server = Server(home, "--world", mill, settings=table)
    server.environment[TOKEN_VARIABLE] = TOKEN
    with server:
        ann = server.create("Ann")
        wait_until(lambda: re.search(r"discord +connected", server.mudserv("status")))
        server.mudserv("restart")
        wait_until(lambda: discord.sent(RESUME))
        discord.say("welcome back")
        ann.expect("welcome back")
        ann.send("gossip thanks")
        wait_until(lambda: discord.posts)
    assert len(discord.sent(IDENTIFY)) == 1
    assert TOKEN not in server.log + (home / "logs/mudserv.jsonl").read_text()
