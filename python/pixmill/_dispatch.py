"""Where every generated function goes first. torch.compile traces this module, and no further."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from ._call import call as call_on_arrays
from ._channels_first import call_in_layout
from ._trace import current as current_trace


def is_compiling() -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and bool(torch.compiler.is_compiling())


def call(
    name: str, images: Sequence[Any], options: Sequence[object], out: Any, layout: object = None
) -> Any:
    if is_compiling() and isinstance(images[0], sys.modules["torch"].Tensor):
        from . import _custom_ops  # PyTorch is optional.

        return _custom_ops.call(name, images, [layout, *options], out)
    if (trace := current_trace.get()) and not trace.is_in_op:
        return trace.run_op(partial(call, name, layout=layout), images, options, out)
    if layout is None:
        return call_on_arrays(name, images, options, out)
    return call_in_layout(name, images, options, out, layout)
