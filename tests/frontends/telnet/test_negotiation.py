from hypothesis import given
from hypothesis import strategies as st

from mudserv.frontends.telnet.codes import DO, DONT, ECHO, IAC, WILL, WONT
from mudserv.frontends.telnet.negotiation import MAX_ANSWERS, OURS, THEIRS, Negotiation


def test_a_request_for_what_is_so_already_is_not_answered():
    negotiation = Negotiation()
    assert negotiation.receive(DONT, ECHO, acceptable=True) == b""
    assert negotiation.receive(DO, ECHO, acceptable=True) == bytes([IAC, WILL, ECHO])
    assert negotiation.receive(DO, ECHO, acceptable=True) == b""
    assert negotiation.receive(DONT, ECHO, acceptable=True) == bytes([IAC, WONT, ECHO])
    assert not negotiation.is_on(OURS, ECHO)


def test_an_answer_is_not_answered():
    negotiation = Negotiation()
    assert negotiation.ask(THEIRS, 24) == bytes([IAC, DO, 24])
    assert negotiation.ask(THEIRS, 24) == b""
    assert negotiation.receive(WILL, 24, acceptable=True) == b""
    assert negotiation.is_on(THEIRS, 24)


def test_a_client_that_asks_for_ever_is_in_the_end_ignored():
    negotiation = Negotiation()
    answers = [negotiation.receive(WILL, 99, acceptable=False) for _ in range(2 * MAX_ANSWERS)]
    assert answers == [bytes([IAC, DONT, 99])] * MAX_ANSWERS + [b""] * MAX_ANSWERS


@given(st.lists(st.sampled_from(["on", "off", "hear"]), max_size=20))
def test_both_ends_agree_on_the_last_wish_however_late_the_answers_come(steps):
    server, client = Negotiation(), Negotiation()
    answers, wish = [], False

    def hear():
        assert server.receive(*answers.pop(0)[1:], acceptable=False) == b""

    for step in steps:
        if step != "hear":
            wish = step == "on"
            if request := server.ask(OURS, ECHO, on=wish):
                answers.append(client.receive(*request[1:], acceptable=True))
        elif answers:
            hear()
    while answers:
        hear()
    assert server.is_on(OURS, ECHO) == client.is_on(THEIRS, ECHO) == wish
