import os
import signal
from functools import partial

import pytest

from mudserv.building.files.worker import FileWorker


def test_one_process_runs_every_job_and_another_takes_over_if_it_dies():
    worker = FileWorker()
    first = worker.run(os.getpid)
    with pytest.raises(ChildProcessError, match="ValueError"):
        worker.run(partial(int, "x"))
    assert worker.run(os.getpid) == first != os.getpid()
    with pytest.raises(EOFError):
        worker.run(partial(os.kill, first, signal.SIGKILL))
    assert worker.run(os.getpid) != first
