from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.text import Line, encode_all, literal
from mudserv.engine.world.output import Feed, Outbox, PendingOutput, unbundled


class Plain:
    def encode(self, message):
        return f"{message};".encode()


listeners = st.integers(0, 3)
feeds = st.integers(0, 1)
steps = st.one_of(
    st.tuples(st.just("private"), listeners),
    st.tuples(st.just("shared"), feeds, st.lists(listeners, max_size=2), st.booleans()),
    st.tuples(st.sampled_from(["join", "leave"]), feeds, listeners),
    st.tuples(st.sampled_from(["flush", "pulse", "hurry"])),
)


@given(st.lists(steps, max_size=60))
def test_sharing_output_gives_what_sending_to_each_would(script):
    post, profile = PendingOutput(), Plain()
    outboxes = [Outbox(post, None) for _ in range(4)]
    shared = [Feed(post), Feed(post)]
    members = [set(), set()]
    expected = {outbox: [] for outbox in outboxes}

    for number, (step, *arguments) in enumerate([*script, ("hurry",)]):
        line = Line(literal(str(number)))
        match step, arguments:
            case "private", [listener]:
                outboxes[listener].send(line)
                expected[outboxes[listener]].append(line)
            case "shared", [feed, skipped, can_wait]:
                shared[feed].send(line, [outboxes[each] for each in skipped], can_wait)
                for listener in members[feed] - set(skipped):
                    expected[outboxes[listener]].append(line)
            case "join", [feed, listener]:
                shared[feed].add(outboxes[listener])
                members[feed].add(listener)
            case "leave", [feed, listener]:
                shared[feed].discard(outboxes[listener])
                members[feed].discard(listener)
            case _:
                if step == "pulse":
                    post.count_pulse()
                elif step == "hurry":
                    post.hurry()
                post.release_overdue()
                for outbox in post.collect():
                    lines = expected[outbox]
                    assert unbundled(outbox.messages) == lines
                    sent = b"".join(encode_all(outbox.messages, profile))
                    assert sent == b"".join(map(profile.encode, lines))
                    outbox.messages.clear()
                    lines.clear()
                assert step != "hurry" or not any(expected.values())


def test_overdue_lines_go_a_few_rooms_at_a_time_and_the_oldest_first():
    post = PendingOutput()
    outboxes = [Outbox(post, None) for _ in range(500)]
    for outbox in outboxes:
        room = Feed(post)
        room.add(outbox)
        room.send(Line(literal("A leaf falls.")), can_wait=True)
    assert not post.collect()
    post.count_pulse()

    slices = []
    while post.overdue:
        post.release_overdue()
        slices.append(post.collect())

    assert max(map(len, slices)) < 100
    assert [outbox for each in slices for outbox in each] == outboxes and not post.waiting
