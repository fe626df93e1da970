import dataclasses
import inspect
from typing import ClassVar

import pytest

from mudserv.engine import lazy_dataclasses


def family(dataclass, **options):
    @dataclass(**options)
    class Parent:
        kind: ClassVar[str] = "parent"
        name: str
        items: list[int] = dataclasses.field(default_factory=list)

        def __post_init__(self):
            self.name = self.name.title()

    @dataclass(**options | {"kw_only": True})
    class Child(Parent):
        level: int = 1
        seen: int = dataclasses.field(default=0, init=False, repr=False, compare=False)

    return Parent, Child


def observed(parent, child):
    one, other = child(name="ann", level=2), child(name="ann", level=2)
    return (
        [str(inspect.signature(each)) for each in (child, parent)],
        dataclasses.astuple(one),
        repr(one).partition(" object at")[0],
        (one == other, one == dataclasses.replace(one, level=3), one == parent(name="ann")),
        one.items is other.items,
        child.__hash__ is None,
        hasattr(one, "__dict__"),
    )


@pytest.mark.parametrize(
    "options", [{}, {"slots": True}, {"slots": True, "kw_only": True, "eq": False, "repr": False}]
)
def test_it_behaves_as_the_standard_one(options):
    ours, standard = lazy_dataclasses.dataclass, dataclasses.dataclass
    assert observed(*family(ours, **options)) == observed(*family(standard, **options))


def test_a_method_is_compiled_when_it_is_first_used_and_is_then_a_plain_function():
    def compiled(kind):
        names = ("__init__", "__repr__", "__eq__")
        return [name for name in names if inspect.isfunction(vars(kind)[name])]

    _, child = family(lazy_dataclasses.dataclass, slots=True)
    assert compiled(child) == []
    child("ann")
    assert compiled(child) == ["__init__"]


def test_other_classes_may_extend_it():
    parent, _ = family(lazy_dataclasses.dataclass, slots=True)

    class Plain(parent):
        pass

    @dataclasses.dataclass(slots=True)
    class Standard(parent):
        level: int = 1

    assert Plain("ann") == Plain("Ann") != parent("Ann")
    assert dataclasses.astuple(Standard("ann", level=2)) == ("Ann", [], 2)


def test_a_method_of_its_own_is_kept():
    @lazy_dataclasses.dataclass()
    class Named:
        name: str

        def __repr__(self):
            return self.name

    assert repr(Named("Ann")) == "Ann"
