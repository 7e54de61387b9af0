"""`pixmill.fuse`: a function made of pixmill's ops, as one fusion scope."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, ParamSpec, TypeVar

from . import _trace as trace
from ._call import OWN_KEYS, key_of
from ._dispatch import is_compiling
from ._foreign import Foreign
from ._kind import Kind
from ._kinds import KINDS, kind_of
from ._layout import CPU
from ._library import entry_point
from ._nvrtc import load_nvrtc
from ._outer import Outer, is_plain
from ._replay import Replay

P = ParamSpec("P")
R = TypeVar("R")

_MOST_TRACES = 64


class _Traced(NamedTuple):
    outer: Outer | None  # None if the trace serves one call alone
    replay: Replay | None
    why_not: str = ""


class _Thread(threading.local):
    why_not = ""  # Empty if its last fused function had a scope.


_thread = _Thread()


def fuse(function: Callable[P, R]) -> Callable[P, R]:
    """Decorates a function made of pixmill's ops, so that they run as few kernels as gains.

    Results are the same bit for bit, and the images in between need never reach memory.

        >>> @pixmill.fuse
        ... def bright_spots(image, level):
        ...     return pixmill.compare_c(pixmill.filter_gauss(image, 5), level, "greater")

    The function runs on stand-ins for its arrays, and not again until their shapes, its other
    arguments or the variables that it names change. So it should do nothing else, such as printing
    or drawing random numbers. If it needs an array's values, or another library's functions on one,
    it runs as if it were not decorated. `explain()` says what happened.
    """
    own = threading.local()

    @functools.wraps(function)
    def fused(*arguments: Any, **named: Any) -> Any:
        if is_compiling() or trace.current.get():
            return function(*arguments, **named)
        result = _call(function, own.__dict__, arguments, named)
        if result is NotImplemented:
            why_not = _thread.why_not
            result = function(*arguments, **named)
            _thread.why_not = why_not
        return result

    return fused


def explain() -> str:
    """Which calls of this thread's last fused function became which kernels, and why not."""
    if _thread.why_not:
        return f"not fused, because {_thread.why_not}\n"
    text: bytes = entry_point("pixmillFuseExplain")()
    return text.decode()


def _call(
    function: Callable[..., Any],
    traces: dict[Any, _Traced],
    arguments: Sequence[Any],
    named: dict[str, Any],
) -> Any:
    """NotImplemented if the function must be called as it is."""
    values = (*arguments, *named.values()) if named else arguments
    kind, device, places, addresses, key = _sorted(values)
    stream = kind.stream(device) if kind and not isinstance(kind, Foreign) else None
    if not kind or stream is None:
        return _declined("it has no NumPy, CuPy or PyTorch argument on the current device")
    whole_key = (kind, stream, *named, *key)
    traced = traces.get(whole_key)
    # A graph needs its own copy of any table, as in _call.py.
    if (
        traced is None
        or (traced.outer and not traced.outer.is_unchanged())
        or (traced.replay and traced.replay.holds_tables and kind.is_capturing(device))
    ):
        traced = _trace(function, values, list(named), places, kind, device, stream)
        if len(traces) >= _MOST_TRACES:
            traces.clear()
        is_captured = traced.replay and traced.replay.holds_tables and kind.is_capturing(device)
        if traced.outer and None not in key and not is_captured:
            traces[whole_key] = traced
    if not traced.replay:
        return _declined(traced.why_not)
    result = traced.replay([values[place] for place in places], addresses)
    _thread.why_not = "an out is read-only, or overlaps another array" * (result is NotImplemented)
    return result


def _declined(why: str) -> Any:
    _thread.why_not = why
    return NotImplemented


def _sorted(values: Sequence[Any]) -> tuple[Kind | None, int, list[int], list[int], list[Hashable]]:
    """The arrays' kind, device, places and addresses, and each value's key, or None if it has none.

    Beside an array on a GPU, one on the host is a table, and is known by its numbers."""
    chosen, device = None, CPU
    places: list[int] = []
    addresses: list[int] = []
    key: list[Hashable] = []
    for value in values:
        if type(value) in OWN_KEYS:
            key.append((type(value), value))
            continue
        if kind := KINDS.get(type(value)) or kind_of(value):
            address, layout = kind.locate(value)
            if not chosen or (device == CPU and layout.device != CPU):
                for place in places:
                    key[place] = _key_of_plain(values[place])
                chosen, device, places, addresses = kind, layout.device, [], []
            if kind is chosen and layout.device == device:
                places.append(len(key))
                addresses.append(address)
                key.append(layout)
                continue
        key.append(_key_of_plain(value))
    return chosen, device, places, addresses, key


def _key_of_plain(value: object) -> Hashable:
    return key_of(value) if is_plain(value) else None


def _trace(
    function: Callable[..., Any],
    values: Sequence[Any],
    names: Sequence[str],
    places: Sequence[int],
    kind: Kind,
    device: int,
    stream: int,
) -> _Traced:
    load_nvrtc()
    outer = None
    token = trace.current.set(None)
    try:
        outer = Outer(function)
        tracing = trace.Trace(kind, device, stream, outer.arrays)
        trace.current.set(tracing)
        given = list(values)
        for place in places:
            given[place] = tracing.add(trace.Buffer(kind.locate(values[place])[1]))
        count = len(given) - len(names)
        returned = function(*given[:count], **dict(zip(names, given[count:], strict=True)))
        outer.use_as_images(tracing.held)
        return _Traced(
            outer if outer.is_all_seen and tracing.can_be_kept else None, Replay(tracing, returned)
        )
    except Exception as error:  # If it is the function's own, the plain call raises it again.
        is_ours = isinstance(error, trace.Untraceable)
        return _Traced(outer, None, str(error) if is_ours else f"on stand-ins it raised {error!r}")
    finally:
        trace.current.reset(token)
