"""What the spec files say, checked but not yet expanded. docs/specs.md describes each field."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TypeVar

from generator.paths import SPECS, feature_of
from generator.spec.document import Location, SpecError, unknown
from generator.spec.editions import Convention, Edition
from generator.spec.facts import Facts, ParameterFacts
from generator.spec.skeletons import Skeleton

T = TypeVar("T")

# Rows of numbers, or of C constants, as written. A single value is one row of one.
Literal = tuple[tuple[str, ...], ...]


class Role(Enum):
    SOURCE = "source"
    DESTINATION = "destination"
    IN_PLACE = "in_place"
    STEP = "step"
    ROI = "roi"
    VALUE = "value"
    TABLE = "table"
    RESULT = "result"
    RESULT_TABLE = "result_table"
    HOST_TABLE = "host_table"
    LIST = "list"
    SCRATCH = "scratch"
    OUTPUT = "output"

    @property
    def is_image(self) -> bool:
        return self in (Role.SOURCE, Role.DESTINATION, Role.IN_PLACE)


@dataclass(frozen=True)
class Refusal:
    value: Literal
    status: str


@dataclass(frozen=True)
class Parameter:
    where: Location
    name: str
    role: Role
    type: str
    layout: str = ""
    per_channel: bool = False
    shape: tuple[int, ...] = ()
    const: bool = True
    const_planes: bool | None = None  # of an array of pointers; if None, only where they are read
    of: str = ""
    extent: tuple[str, ...] = ()  # a rule, and the parameters that it takes
    within: str = ""  # the list whose elements point to it; it is then no argument itself
    optional: bool = False
    repeats: str = ""  # in a size query, the parameter or property of the function that it is given
    tries: tuple[Literal, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    facts: ParameterFacts = ParameterFacts()


Form = tuple[Parameter, ...]


@dataclass(frozen=True)
class Kernel:
    """The C++ behind a function: an op in a skeleton, a job alone, or a host function."""

    where: Location
    skeleton: Skeleton | None
    name: str
    template_arguments: tuple[str, ...]
    skeleton_arguments: tuple[str, ...]
    header: str

    @property
    def skeleton_name(self) -> str:
        return self.skeleton.name if self.skeleton else ""


@dataclass(frozen=True)
class Product:
    """Every combination of some depths, layouts, places and colour models."""

    where: Location
    depths: tuple[str, ...]
    layouts: tuple[str, ...]
    places: tuple[str, ...]
    source_models: tuple[str, ...]
    destination_models: tuple[str, ...]
    constants: tuple[str, ...]
    name: str
    form: Form
    kernel: Kernel
    types: Mapping[str, str]
    scaled: bool
    legacy: bool
    size_query: Product | None = None  # what gives its scratch's size, for the same variants
    since: str = ""  # the first edition whose release has it, if NPP 13.0 does not
    facts: Facts = field(default_factory=Facts)


@dataclass(frozen=True)
class Tolerance:
    name: str
    doc: str
    units: float = 0
    relative: float = 0
    ulps: float = 0
    share: float = 0
    mean: float = 0
    compared: bool = True
    called: bool = True


EXACT = Tolerance("exact", "Bit for bit.")


@dataclass(frozen=True)
class Example:
    where: Location
    variant: str
    given: Mapping[str, Literal]
    expect: Mapping[str, Literal]


@dataclass(frozen=True)
class Benchmark:
    variant: str
    settings: Mapping[str, Literal]


@dataclass(frozen=True)
class Difference:
    where: Location
    variants: tuple[str, ...]
    when: tuple[str, ...]
    npp: str
    ours: str
    tolerance: Tolerance | None


@dataclass(frozen=True, eq=False)
class Op:
    where: Location
    name: str
    doc: str
    formula: str
    rounding: str
    header: str
    signal_header: str
    library: str
    returns: str
    family: str
    tolerance: Tolerance
    products: tuple[Product, ...]
    examples: tuple[Example, ...]
    differences: tuple[Difference, ...]
    benchmarks: tuple[Benchmark, ...]
    has_peer: bool = True  # whether NPP has its functions

    @property
    def is_users(self) -> bool:
        return not self.where.file.is_relative_to(SPECS)

    @property
    def feature(self) -> str:
        return feature_of(self.where.file)


@dataclass(frozen=True)
class Reference:
    """A function that a spec names, with or without `nppi` and `_Ctx`."""

    where: Location
    name: str

    def find(self, by_symbol: Mapping[str, T]) -> T:
        for symbol in (self.name, f"nppi{self.name}"):
            if found := by_symbol.get(symbol) or by_symbol.get(f"{symbol}_Ctx"):
                return found
        for symbol in by_symbol:
            if symbol.startswith(f"nppi{self.name}_"):
                problem = f"'{self.name}' has several functions; name one, such as {symbol}"
                raise SpecError(self.where, problem)
        raise unknown(self.where, "function", self.name, by_symbol)


@dataclass(frozen=True)
class Extension:
    """More variants of an existing op. An empty field is as in the function that they are like."""

    like: Reference
    depths: tuple[str, ...]
    layouts: tuple[str, ...]
    places: tuple[str, ...]
    source_models: tuple[str, ...]
    destination_models: tuple[str, ...]
    name: str
    header: str
    types: Mapping[str, str]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Call:
    """One stage of a pipeline, as written."""

    function: Reference
    renamed: Mapping[str, str]
    fixed: Mapping[str, Literal]


@dataclass(frozen=True)
class Pipeline:
    op: Op  # with no products
    calls: tuple[Call, ...]
    batch_name: str
    compiled_for: tuple[Mapping[str, Literal], ...]


@dataclass(frozen=True)
class Spec:
    enums: Mapping[str, Mapping[str, int]]
    tolerances: Mapping[str, Tolerance]
    ops: tuple[Op, ...]
    extensions: tuple[Extension, ...] = ()
    pipelines: tuple[Pipeline, ...] = ()
    editions: tuple[Edition, ...] = ()
    conventions: tuple[Convention, ...] = ()
