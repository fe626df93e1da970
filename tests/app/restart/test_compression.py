import zlib

import pytest

from mudserv.frontends.telnet.compression import Continuation, bookmark, new_stream


@pytest.mark.parametrize("first", [[], [b"You see a heron. "] * 3])
def test_one_stream_goes_on_through_any_number_of_compressors(first):
    stream, wire, text = new_stream(), b"", b""
    for writes in (first, [b"You see a heron again. "], [], [b"It has gone."]):
        for data in writes:
            wire += stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)
            text += data
        header, place = bookmark(stream)
        stream, wire = Continuation(place), wire + header
    assert zlib.decompress(wire + stream.flush(zlib.Z_FINISH)) == text
