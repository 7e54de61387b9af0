"""Makes a traced function's C calls again, on real arrays and in one fusion scope."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ._layout import Layout
from ._library import entry_point, report, unconverting
from ._trace import StandIn, Step, Trace, Untraceable, place_of

_ALIGNMENT = 256
_CALLS_IN_SCOPE = 1024


class Replay:
    """It changes its arguments in place, so only one thread may use it."""

    def __init__(self, trace: Trace, returned: object) -> None:
        self.holds_tables = trace.holds_tables
        self._kind, self._buffers = trace.kind, trace.buffers
        self._stream = ctypes.c_void_p(trace.stream)
        self._begin, self._end = entry_point("pixmillFuseBegin"), entry_point("pixmillFuseEnd")
        given: set[int] = set()
        self._result = self._builder(returned, given)
        self._arrays = [buffer.held for buffer in trace.buffers]
        self._held = [(n, b.held) for n, b in enumerate(trace.buffers) if b.held is not None]
        new = [(n, buffer) for n, buffer in enumerate(trace.buffers) if buffer.is_new]
        self._allocators = [
            (number, trace.kind.allocator(buffer.layout, zeroed=buffer.is_zeroed))
            for number, buffer in new
            if number in given or buffer.is_zeroed
        ]
        self._outs = [n for n, b in enumerate(trace.buffers) if b.is_out and not b.is_new]

        # The temporaries share one allocation, which counts as one more buffer.
        self._offsets: dict[int, int] = {}
        size = 0
        for number, buffer in new:
            if number not in given and not buffer.is_zeroed:
                self._offsets[number] = size
                size += -(-len(buffer.layout.memory) // _ALIGNMENT) * _ALIGNMENT
        if size:
            shared = Layout.tight(np.dtype(np.uint8), (size,), trace.device)
            self._allocators.append((-1, trace.kind.allocator(shared)))
        self._arrays.append(None)
        self._addresses = [0] * len(self._arrays)
        # For each buffer, the C pointers into it and their offsets.
        self._pointers: list[list[tuple[ctypes.c_void_p, int]]] = [[] for _ in self._addresses]
        # It gives None: a discard may find that another thread has ended the scope.
        self._discard = unconverting(entry_point("pixmillFuseDiscard"), returns=None)
        self._scopes = list(self._in_scopes(trace.steps, given))
        is_one_range = size and all(n in given or n in self._offsets for n, _ in new)
        self._brief = (
            self._with_one_discard(size) if is_one_range and len(self._scopes) == 1 else []
        )
        self._pointed_into = [number for number, pointers in enumerate(self._pointers) if pointers]

    def __call__(self, arrays: Sequence[Any], addresses: Sequence[int]) -> Any:
        """NotImplemented if an array that it writes overlaps another."""
        kind, real = self._kind, self._arrays.copy()
        real[: len(arrays)] = arrays
        now = self._addresses.copy()
        now[: len(addresses)] = addresses
        for number, array in self._held:
            now[number] = kind.locate(array)[0]
        if self._outs and not self._may_write(real, now):
            return NotImplemented
        for number, allocate in self._allocators:
            real[number], now[number] = allocate()
        before = self._addresses
        for number in self._pointed_into:
            if now[number] != before[number]:
                for pointer, offset in self._pointers[number]:
                    pointer.value = now[number] + offset
        self._addresses = now
        for steps in self._scopes:
            self._run(steps)
        for number in self._outs:
            kind.finish_out(real[number])
        return self._result(real)

    def _run(self, steps: Sequence[Step]) -> None:
        # If the stream has a scope already, the calls go to that.
        is_own = not self._begin(self._stream)
        try:
            for entry, arguments in steps:
                if status := entry(*arguments):
                    report(status, stacklevel=4)
        finally:
            status = self._end(self._stream) if is_own else 0
        if status:
            report(status, stacklevel=4)
        if self._brief and is_own:
            # Kernels that are queued before the end need their discards earlier.
            if len(entry_point("pixmillFuseExplain")().splitlines()) == 1:
                self._scopes = [self._brief]
            self._brief = []

    def _may_write(self, real: Sequence[Any], addresses: Sequence[int]) -> bool:
        outer = [(n, buffer.layout) for n, buffer in enumerate(self._buffers) if not buffer.is_new]
        return all(self._kind.is_writable(real[out]) for out in self._outs) and not any(
            addresses[out] - addresses[number] in self._buffers[out].layout.distances_into(layout)
            for out in self._outs
            for number, layout in outer
            if number != out
        )

    def _builder(self, value: object, given: set[int]) -> Callable[[Sequence[Any]], Any]:
        """What makes the function's result from the buffers' arrays."""
        if isinstance(value, StandIn):
            given.add(value.buffer)
            is_new = self._buffers[value.buffer].is_new

            def array(real: Sequence[Any]) -> Any:
                result = real[value.buffer]
                for view in value.views:
                    result = view(result)
                return self._kind.finish(result) if is_new else result

            return array
        if isinstance(value, tuple | list) and (
            make := getattr(value, "_make", None) or {tuple: tuple, list: list}.get(type(value))
        ):
            items = [self._builder(item, given) for item in value]
            return lambda real: make([item(real) for item in items])
        if type(value) is dict:
            entries = {key: self._builder(item, given) for key, item in value.items()}
            return lambda real: {key: item(real) for key, item in entries.items()}
        if value is None or isinstance(value, int | float | str):
            return lambda _real: value
        raise Untraceable(f"it returns a {type(value).__name__} that no op of pixmill's made")

    def _in_scopes(self, steps: Sequence[Step], given: set[int]) -> Iterator[list[Step]]:
        """Each temporary is discarded after the last call that names it."""
        last_use = {
            place[0]: index
            for index, step in enumerate(steps)
            for argument in step.arguments
            for _, place in _places(argument)
            if self._buffers[place[0]].is_new and place[0] not in given
        }
        written: dict[int, dict[int, ctypes.c_void_p]] = {number: {} for number in last_use}
        scope: list[Step] = []
        for index, (entry, arguments) in enumerate(steps):
            scope.append(_converted(entry, [self._bound(each, written) for each in arguments]))
            for number in (number for number, last in last_use.items() if last == index):
                scope += (
                    Step(self._discard, (self._stream, at)) for at in written[number].values()
                )
            if (index + 1) % _CALLS_IN_SCOPE == 0 or index + 1 == len(steps):
                yield scope
                scope = []

    def _with_one_discard(self, size: int) -> list[Step]:
        """The same scope in fewer calls, which discards the shared allocation at its end."""
        first = ctypes.c_void_p()
        self._pointers[-1].append((first, 0))
        discard = unconverting(entry_point("pixmillFuseDiscardRange"), returns=None)
        calls = [step for step in self._scopes[0] if step.entry is not self._discard]
        return [*calls, Step(discard, (self._stream, first, ctypes.c_size_t(size)))]

    def _bound(self, argument: Any, named: dict[int, dict[int, ctypes.c_void_p]]) -> Any:
        """The same C argument, with each stand-in's address as a pointer that follows a buffer."""
        is_list = isinstance(argument, ctypes.Array)
        bound = type(argument)(*argument) if is_list and any(_places(argument)) else argument
        for index, (number, offset) in _places(argument):
            size = ctypes.sizeof(ctypes.c_void_p)
            if is_list:
                pointer = ctypes.c_void_p.from_buffer(bound, index * size)
            else:
                pointer = bound = ctypes.c_void_p()
            shared = self._offsets.get(number)
            self._pointers[number if shared is None else -1].append(
                (pointer, offset + (shared or 0))
            )
            named.get(number, {})[offset] = pointer
        return bound


def _converted(entry: Any, arguments: Sequence[Any]) -> Step:
    """The same call, with its arguments converted once and not at every replay."""
    if not hasattr(entry, "argtypes"):  # a batch
        return Step(entry, arguments)
    pairs = zip(entry.argtypes, arguments, strict=True)
    converted = (of(a) if isinstance(a, int) else a for of, a in pairs)
    # ctypes passes Python's own ints faster than its c_int.
    plain = tuple(a.value if type(a) is ctypes.c_int else a for a in converted)
    return Step(unconverting(entry), plain)


def _places(argument: Any) -> Iterator[tuple[int, tuple[int, int]]]:
    """The stand-ins' addresses in one C argument, which may be an array of pointers."""
    is_list = isinstance(argument, ctypes.Array) and argument._type_ is ctypes.c_void_p
    for index, address in enumerate(argument if is_list else [argument]):
        if place := place_of(address):
            yield index, place
