import pytest

from tests.support.intermud_network import Mud, Socket, framed

TELL = "2000|zed|Alder|Bob|Cedar|hi|"
PAGE = "2040|zed|Alder|Bob|Cedar|NONE|"
DELIVERED = "2010|Bob|Cedar|Server|Alder|Your message has been delivered|"
ABSENT = "2010|Bob|Cedar|Server|Alder|zed is not currently on-line.|"
WRITING = "2010|Bob|Cedar|Server|Alder|Zed is currently mailing or writing|"


@pytest.fixture
def drivers(alder, cedar):
    return alder.attach(), alder.attach()


def test_a_player_in_the_game_comes_before_the_drivers(alder, cedar, drivers):
    zed = alder.join("Zed")
    cedar.send(alder, TELL, PAGE)
    assert zed.read() == 'Bob@Cedar tells you, "hi"\nBob@Cedar pages you.'
    assert (cedar.read(), drivers[0].read()) == ([DELIVERED], [])


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        (ABSENT, DELIVERED, DELIVERED),
        (DELIVERED, ABSENT, DELIVERED),
        (DELIVERED, DELIVERED, DELIVERED),
        (ABSENT, ABSENT, ABSENT),
        (WRITING, ABSENT, WRITING),
        (ABSENT, WRITING, WRITING),
        (None, DELIVERED, DELIVERED),
        (None, ABSENT, ABSENT),
        (None, None, ABSENT),
    ],
)
def test_a_tell_gets_exactly_one_answer(network, alder, cedar, drivers, first, second, answer):
    cedar.send(alder, TELL)
    for driver, reply in zip(drivers, (first, second), strict=True):
        assert driver.read() == [TELL]
        if reply:
            driver.send(reply[:-1])
    network.wait(5)
    drivers[0].send(DELIVERED)
    assert cedar.read() == [answer]


def test_a_slow_drivers_answer_is_not_taken_for_the_next_tells(alder, cedar, drivers):
    cedar.send(alder, TELL, TELL)
    drivers[0].send(DELIVERED, ABSENT)
    drivers[1].send(ABSENT, DELIVERED)
    assert cedar.read() == [DELIVERED, DELIVERED]


@pytest.mark.parametrize(("failures", "answers"), [(0, []), (1, []), (2, [ABSENT])])
def test_a_page_is_answered_only_if_every_driver_fails(
    network, alder, cedar, drivers, failures, answers
):
    cedar.send(alder, PAGE)
    for driver in drivers[:failures]:
        driver.send(ABSENT)
    network.wait(5)
    assert cedar.read() == answers


def test_a_driver_that_leaves_is_not_waited_for(alder, cedar, drivers):
    cedar.send(alder, TELL)
    drivers[0].send(ABSENT)
    drivers[1].close()
    assert cedar.read() == [ABSENT]


def test_replies_go_to_whoever_asked(alder, cedar, drivers):
    ann = alder.join("Ann")
    drivers[0].send("2020|Cedar|Ann|Alder|")
    drivers[1].send("2000|bob|Cedar|Ann|Alder|hi|")
    ann.do("tell cy@cedar hi")
    replies = [
        "2010|Ann|Alder|Server|Cedar|Cy is not currently on-line.|",
        "2030|Alder|Ann|Cedar|[  1] Bob|",
        "2010|Ann|Alder|Server|Cedar|Your message has been delivered|",
    ]
    cedar.send(alder, *replies)
    assert ann.read() == 'Cedar answers, "Cy is not currently on-line."'
    assert [driver.read() for driver in drivers] == [[replies[1]], [replies[2]]]


def test_a_driver_hears_of_silence_and_cannot_speak_as_another_mud(network, cedar, drivers):
    drivers[0].send("2000|bob|Cedar|Ann|Elm Wood|hi|")
    assert cedar.read() == ["2000|bob|Cedar|Ann|Alder|hi|"]
    network.wait(11)
    assert drivers[0].read() == ["2010|Ann|Alder|Server|Alder|No answer came from Cedar in time.|"]


def test_the_game_and_a_driver_reach_each_other_by_their_muds_name(network, alder, drivers):
    ann = alder.join("Ann")
    drivers[0].send("2000|ann|Alder|Zed|Alder|hi|")
    network.wait(0.3)
    assert ann.read() == 'Zed@Alder tells you, "hi"'
    assert drivers[0].read() == ["2010|Zed|Alder|Server|Alder|Your message has been delivered|"]


def test_long_who_replies_are_cut_to_what_each_side_can_read(network):
    alder = Mud(network, "Alder", "127.0.0.11", game=False)
    cedar, driver = Socket(network, "127.0.0.13").introduce(alder, "Cedar"), alder.attach()
    rows = "[ 34] Somebody the Implementor|" * 258
    cedar.send(alder, "2020|Alder|Bob|Cedar|", f"2030|Alder|Ann|Cedar|{rows}")
    asked, *frames = driver.read()
    assert asked == "2020|Alder|Bob|Cedar|"
    driver.send(f"2030|Cedar|Bob|Alder|{rows}")
    for parts, most in ((frames, 7999), (cedar.read(), 1024)):
        assert max(map(len, parts)) <= most
        assert "".join(part.split("|", 4)[4] for part in parts) == rows


def test_frames_arrive_a_byte_at_a_time_or_by_the_thousand(drivers):
    for byte in framed("1040|Ann|") * 2:
        drivers[0].feed(bytes([byte]))
    drivers[1].send(*["1040|Ann|"] * 2000)
    assert [len(driver.read()) for driver in drivers] == [2, 2000]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("2000|bob|Cedar|Two Words|Alder|hi|", 'the "from player" of its 2000 is empty or not'),
        ("2000|bob|Cedar|Ann|Alder||", 'the "text" of its 2000 is empty'),
        ("2020|Cedar|", "its command, 2020, needs more fields"),
    ],
)
def test_a_refusal_names_the_field(drivers, frame, cause):
    assert cause in drivers[0].send(frame).read()[0]


def test_bad_frames_disturb_nobody_else(drivers):
    bad, good = drivers
    assert [text[:4] for text in bad.send("", "2000|x|", "9999|x|").read()] == ["1100", "1100"]
    bad.feed(b"\xff\xff\xff\x7f")
    assert bad.transport.disconnecting
    assert good.send("1040|Ann|").read()[0].startswith("1050|Ann|")
