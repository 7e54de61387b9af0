"""Expands ops into the catalogue: one entry for each C function."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from .document import Location, SpecError, unknown
from .formats import format_type
from .model import Benchmark, Difference, Example, Kernel, Op, Product, Role, Spec
from .signature import Argument, Variant, bind
from .vocabulary import HEADERS, LAYOUTS

# Every build keeps these: the default stream, the device helpers and pixmill's own functions.
_ALWAYS_BUILT = ("nppcore", "pixmill")
_IMAGE_NAME = "nppi{op}_{depth}_{layout}{place}R"
_SIGNAL_NAME = "npps{op}_{depth}_{place}"


@dataclass(frozen=True)
class Function:
    op: Op
    product: Product
    variant: Variant
    name: str  # without _Ctx
    operands: tuple[Argument, ...]  # the arguments, and what the elements of its lists point to
    implementation: str  # the C++ job type or host function
    size_query: Function | None = None  # the function that sizes this one's scratch
    sizes_scratch_of: str = ""  # the reverse; the first, if several share it
    out_of_place: str = ""  # an in-place function's twin

    @property
    def arguments(self) -> list[Argument]:
        return [operand for operand in self.operands if not operand.parameter.within]

    @property
    def kernel(self) -> Kernel:
        return self.product.kernel

    @property
    def header(self) -> str:
        return self.op.signal_header if self.variant.is_signal else self.op.header

    @property
    def library(self) -> str:
        return HEADERS[self.header] if self.variant.is_signal else self.op.library

    @property
    def takes_context(self) -> bool:
        return bool(self.kernel.skeleton)

    @property
    def computes(self) -> bool:
        return self.takes_context and not self.sizes_scratch_of

    @property
    def symbol(self) -> str:
        return f"{self.name}_Ctx" if self.takes_context else self.name

    @property
    def symbols(self) -> tuple[str, ...]:
        return (self.symbol, self.name) if self.product.legacy else (self.symbol,)

    @property
    def returns(self) -> str:
        if self.op.returns == "src*":
            return f"Npp{self.variant.depth}*"
        return self.op.returns

    @property
    def properties(self) -> dict[str, int]:
        """What a size query may be told of this function, besides its arguments."""
        bits = re.match(r"\d*", self.variant.named_depths.get("dst", ""))
        return {
            "channels": self.variant.layout_of(Role.SOURCE).channels,
            "dst_bytes": int(bits[0] or 0) // 8 if bits else 0,
        }

    @property
    def doc(self) -> str:
        if self.sizes_scratch_of:
            return f"Bytes of scratch memory that {self.sizes_scratch_of} needs."
        return self.op.doc

    @property
    def examples(self) -> list[Example]:
        return [example for example in self.op.examples if self.is_variant(example.variant)]

    @property
    def differences(self) -> list[Difference]:
        return [
            difference
            for difference in self.op.differences
            if any(map(self.is_variant, difference.variants or ["*"]))
        ]

    @property
    def benchmarks(self) -> list[Benchmark]:
        return [benchmark for benchmark in self.op.benchmarks if self.is_variant(benchmark.variant)]

    def is_variant(self, pattern: str) -> bool:
        """Whether the name ends in `pattern`, such as '16s_C1R', '8u_*', 'NV12To*' or 'npps*'."""
        return any(fnmatchcase(self.name, start + pattern) for start in ("*_", "npp?", ""))

    def prototype(self, symbol: str) -> str:
        parameters = [argument.declaration for argument in self.arguments]
        if symbol != self.name:
            parameters.append("NppStreamContext nppStreamCtx")
        return f"{self.returns} {symbol}({', '.join(parameters) or 'void'})"


def expand(spec: Spec) -> list[Function]:
    functions: dict[str, Function] = {}
    for op in spec.ops:
        own = _with_twins(list(_expand_op(op, spec)))
        _check_references(op, own)
        for function in own:
            first = functions.setdefault(function.name, function)
            if first is not function and not _is_same_query(first, function):
                problem = f"repeated symbol {function.name} (first at {first.product.where})"
                raise SpecError(function.product.where, problem)
    return list(functions.values())


def select(functions: Sequence[Function], patterns: Iterable[str]) -> list[Function]:
    """The functions whose names match, with their size queries. No pattern selects all."""
    chosen: set[str] = set()
    for pattern in patterns:
        matches = [f for f in functions if any(fnmatchcase(s, pattern) for s in f.symbols)]
        if not matches:
            raise ValueError(f"no function matches '{pattern}'")
        chosen.update(f.name for match in matches for f in (match, match.size_query) if f)
    return [f for f in functions if not chosen or f.name in chosen or f.header in _ALWAYS_BUILT]


def _expand_op(op: Op, spec: Spec) -> Iterator[Function]:
    for product in op.products:
        models = (product.source_models, product.destination_models)
        axes = itertools.product(product.depths, product.layouts, product.places, *models)
        for depth, layout, place, source, destination in axes:
            variant = Variant(depth, layout, place == "in", product.types, source, destination)
            function = Function(
                op=op,
                product=product,
                variant=variant,
                name=_function_name(product, op, variant),
                operands=bind(product.form, variant, spec.enums),
                implementation=_implementation(product, variant),
            )
            if product.size_query:
                query = _size_query(function, product.size_query, spec)
                function = replace(function, size_query=query)
                yield query
            yield function


def _with_twins(functions: Sequence[Function]) -> list[Function]:
    """Tells each in-place function which of its op's functions does the same out of place."""
    names = {function.name for function in functions if not function.variant.in_place}

    def twin(function: Function) -> str:
        apart = replace(function.variant, in_place=False)
        name = _function_name(function.product, function.op, apart)
        return name if name in names else ""

    return [replace(f, out_of_place=twin(f)) if f.variant.in_place else f for f in functions]


def _size_query(function: Function, product: Product, spec: Spec) -> Function:
    variant = replace(function.variant, in_place=False)
    stem, _, suffix = re.sub(r"_(?=\d)", " ", function.name, count=1).partition(" ")
    pattern = product.name.replace("{stem}", stem.replace("_", "")).replace("{suffix}", suffix)
    query = replace(
        function,
        product=product,
        name=_name(product.where, pattern, function.op, variant),
        operands=bind(product.form, variant, spec.enums),
        implementation=_implementation(product, variant),
        sizes_scratch_of=function.name,
    )
    known = [*(argument.name for argument in function.arguments), *function.properties]
    for argument in query.arguments:
        if argument.role not in (Role.ROI, Role.OUTPUT) and argument.repeated not in known:
            raise unknown(argument.parameter.where, "parameter", argument.repeated, known)
    return query


def _is_same_query(first: Function, second: Function) -> bool:
    """Functions may share a size query, if the same code answers it."""
    are_queries = bool(first.sizes_scratch_of and second.sizes_scratch_of)
    return are_queries and first.implementation == second.implementation


def _function_name(product: Product, op: Op, variant: Variant) -> str:
    usual = _SIGNAL_NAME if variant.is_signal else _IMAGE_NAME
    pattern = (product.name or usual) + ("Sfs" if product.scaled else "")
    return _name(product.where, pattern, op, variant)


def _name(where: Location, pattern: str, op: Op, variant: Variant) -> str:
    words = {
        "op": op.name,
        "from": variant.source_model,
        "to": variant.destination_model,
        "depth": variant.depth,
        "layout": variant.layout,
        "place": "I" if variant.in_place else "",
    }
    for word in re.findall(r"{(.*?)}", pattern):
        if word not in words:
            raise unknown(where, "part of a name", word, words)
    name = re.sub(r"{(.*?)}", lambda match: words[match[1]], pattern)
    if variant.is_signal:
        name = name.removesuffix("_")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name):
        raise SpecError(where, f"'{name}' is no function name; does it lack a depth or layout?")
    return name


def _implementation(product: Product, variant: Variant) -> str:
    kernel = product.kernel
    words = {word: f"Npp{depth}" for word, depth in variant.named_depths.items()}
    layout = variant.layout_of(Role.SOURCE)
    words |= {"channels": str(layout.channels), "computed": str(layout.computed_channels)}
    words["interleaved"] = "1" if layout.planar else words["channels"]
    counts = {replace(variant, layout=w).layout_of(Role.SOURCE).channels for w in product.layouts}
    words["all_channels"] = ", ".join(map(str, sorted(counts)))
    for word in kernel.template_arguments:
        if word not in words and not re.fullmatch(r"[A-Z]\w*|\d+", word):
            raise unknown(kernel.where, "template argument", word, words)
    arguments = ", ".join(words.get(word, word) for word in kernel.template_arguments)
    name = f"{kernel.name}<{arguments}>" if arguments else kernel.name
    job = kernel.skeleton.title().replace("_", "")
    formats = (_format(product, variant, Role(side)) for side in kernel.skeleton_arguments)
    return f"{job}<{', '.join([name, *formats])}>" if job else name


def _format(product: Product, variant: Variant, role: Role) -> str:
    written = role is Role.DESTINATION
    images = [parameter for parameter in product.form if parameter.role is role]
    word, layout = "dst" if written else "src", variant.layout_of(role)
    if len(images) == 1 and images[0].layout:
        word, layout = images[0].type, LAYOUTS[images[0].layout]
    if "bits" in product.kernel.template_arguments:
        word = "bits"
    element = f"Npp{variant.named_depths[word]}"
    return format_type(element, variant.model_of(role), layout, written=written, images=len(images))


def _check_references(op: Op, functions: Sequence[Function]) -> None:
    """A misspelt variant or parameter would otherwise switch a test off in silence."""
    patterns = [(example.where, example.variant) for example in op.examples]
    patterns += [(d.where, pattern) for d in op.differences for pattern in d.variants]
    for where, pattern in patterns:
        if not any(function.is_variant(pattern) for function in functions):
            raise SpecError(where, f"{op.name} has no variant '{pattern}'")
    for function in functions:
        if function.sizes_scratch_of:
            continue
        known = [argument.name for argument in function.arguments]
        for example in function.examples:
            for name in (*example.given, *example.expect):
                if name not in known:
                    raise unknown(example.where, "parameter", name, known)
