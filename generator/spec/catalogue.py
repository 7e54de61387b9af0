"""Expands ops into the catalogue: one entry for each C function."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.spec.document import Location, SpecError, unknown
from generator.spec.editions import check_conventions
from generator.spec.footprints import check_footprint, window_side
from generator.spec.format_1 import released_symbols
from generator.spec.formats import format_type
from generator.spec.function import Function
from generator.spec.model import Extension, Op, Product, Role, Spec
from generator.spec.names import check_names
from generator.spec.pipelines import fuse
from generator.spec.selection import select
from generator.spec.signature import Variant, bind
from generator.spec.variant_limits import check_variant
from generator.spec.vocabulary import FUNCTION_NAME, HEADERS, IMAGE_NAME, LAYOUTS, SIGNAL_NAME

__all__ = ["Function", "expand", "select"]


def expand(spec: Spec) -> list[Function]:
    functions: dict[str, Function] = {}  # by each of their symbols

    def add(op: Op, own: Sequence[Function]) -> None:
        _check_references(op, own)
        for function in own:
            _check_images(function)
            check_footprint(function)
            for symbol in reversed(function.symbols):
                first = functions.setdefault(symbol, function)
                if op.is_users and not first.op.is_users and symbol not in released_symbols():
                    first = functions[symbol] = function  # It was the user's name first.
                if first is not function and not _is_same_query(first, function):
                    problem = f"repeated symbol {function.name} (first at {first.product.where})"
                    raise SpecError(function.product.where, problem)

    for op in spec.ops:
        add(op, _with_twins(list(_expand_op(op, spec))))
    for extension in spec.extensions:
        model = extension.like.find(functions)
        op = _extended(model, extension)
        own = _with_twins(list(_expand_op(op, spec)))
        add(op, own)
        kin = [f for f in functions.values() if f.computes and f.op is model.op]
        for function in own:
            if function.computes:
                check_variant(function, model, kin)
    for pipeline in spec.pipelines:
        for function in fuse(pipeline, functions, spec.enums):
            add(function.op, [function])
    catalogue = [function for symbol, function in functions.items() if symbol == function.symbol]
    check_names(spec, catalogue)
    check_conventions(spec.conventions, [function.name for function in catalogue])
    return catalogue


def _check_images(function: Function) -> None:
    skeleton, where = function.kernel.skeleton, function.product.where
    for image in (argument for argument in function.arguments if argument.role.is_image):
        if image.layout.planar and skeleton and not skeleton.takes_planes:
            problem = f"{function.name} has planes, and the {skeleton.name} skeleton takes none"
            raise SpecError(where, problem)
        if function.kernel.skeleton_name == "pixels" and (
            image.depth.startswith("64") or image.fields > 1
        ):
            problem = f"the pixels skeleton takes real numbers of up to 32 bits: no {image.element}"
            raise SpecError(where, problem)


def _extended(model: Function, extension: Extension) -> Op:
    """The model's op, with the one product that the extension describes."""
    variant, product, where = model.variant, model.product, extension.like.where
    if not model.computes:
        raise SpecError(where, f"{model.name} has no kernel, and so no variants")
    python = product.facts.python
    if extension.name and not extension.name.startswith("npp"):
        python = replace(python, is_offered=True, name="")
    product = replace(
        product,
        where=where,
        depths=extension.depths or (variant.depth,),
        layouts=extension.layouts or (variant.layout,),
        places=extension.places or ("in" if variant.in_place else "out",),
        source_models=extension.source_models or (variant.source_model,),
        destination_models=extension.destination_models or (variant.destination_model,),
        name=extension.name or product.name,
        types={**product.types, **extension.types},
        facts=replace(product.facts, python=python),
        size_query=product.size_query and replace(product.size_query, where=where),
    )
    header = extension.header or model.header
    return replace(
        model.op,
        where=where,
        header=header,
        signal_header=header,
        library=HEADERS[header] if extension.header else model.op.library,
        products=(product,),
        examples=extension.examples,
        differences=(),
        has_peer=False,
    )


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
                op_type=_op_type(product, variant),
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
    usual = SIGNAL_NAME if variant.is_signal else IMAGE_NAME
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
    if not re.fullmatch(FUNCTION_NAME, name):
        raise SpecError(where, f"'{name}' is no function name; does it lack a depth or layout?")
    return name


def _implementation(product: Product, variant: Variant) -> str:
    kernel, name = product.kernel, _op_type(product, variant)
    if kernel.skeleton is None or kernel.skeleton.job == kernel.name:
        return name
    if kernel.skeleton_name == "window":
        depths = (f"Npp{variant.named_depths.get(word, '')}" for word in ("src", "dst"))
        return f"{kernel.skeleton.job}<{', '.join([name, *depths])}, {window_side(product)}>"
    formats = (_format(product, variant, Role(side)) for side in kernel.skeleton_arguments)
    return f"{kernel.skeleton.job}<{', '.join([name, *formats])}>"


def _op_type(product: Product, variant: Variant) -> str:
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
    return f"{kernel.name}<{arguments}>" if arguments else kernel.name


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
