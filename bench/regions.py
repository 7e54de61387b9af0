"""Times the region functions beside NPP and CuPy on a GPU, on pictures of 3840×2160.

Their time depends on the picture, which the matrix's benchmarks do not vary. A time is the median
of five single calls, each queued behind a fill that empties the cache and hides the launches. An
optional argument is a regular expression for the rows.
"""

from __future__ import annotations

import ctypes
import re
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cupy
import numpy as np
import pixmill
from cupyx.scipy import ndimage
from scipy.ndimage import zoom
from skimage import data

HEIGHT, WIDTH = 2160, 3840
EIGHT_WAY, FOUR_WAY = 0, 1
Action = Callable[[], object]


def struct(field: Any, *values: float) -> Any:
    fields = [(f"field{index}", field) for index in range(len(values))]
    return type("Struct", (ctypes.Structure,), {"_fields_": fields})(*values)


ROI = struct(ctypes.c_int, WIDTH, HEIGHT)
CONTEXT = struct(ctypes.c_int64, *[0] * 6)


class Library:
    def __init__(self, *files: str) -> None:
        self._parts = [ctypes.CDLL(file) for file in files]

    def bind(self, name: str, *arguments: Any) -> Action:
        """An image is followed by its step."""
        entry = next(
            getattr(part, f"nppi{name}") for part in self._parts if hasattr(part, f"nppi{name}")
        )
        values: list[Any] = []
        for argument in arguments:
            if isinstance(argument, cupy.ndarray | np.ndarray):
                is_host = isinstance(argument, np.ndarray)
                values.append(
                    ctypes.c_void_p(argument.ctypes.data if is_host else argument.data.ptr)
                )
                values += argument.strides[:1] if argument.ndim > 1 else ()
            else:
                values.append(argument)

        def call() -> object:
            if (status := entry(*values, *[CONTEXT] * name.endswith("_Ctx"))) < 0:
                raise RuntimeError(f"nppi{name} gave {status}")
            return arguments  # This keeps them alive.

        return call

    def size(self, name: str, *arguments: Any) -> int:
        answer = np.zeros(1, np.uint64)
        self.bind(name, *arguments, answer)()
        return int(answer[0])

    def scratch(self, name: str, *arguments: Any) -> Any:
        return cupy.zeros(self.size(name, *arguments), np.uint8)


class Work(NamedTuple):
    call: Action
    restore: Action = lambda: None


def pictures() -> dict[str, Any]:
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    small = zoom(data.camera(), 2, order=1)
    grey = np.pad(small, ((0, HEIGHT - 1024), (0, WIDTH - 1024)), "symmetric")
    ring = np.minimum(np.minimum(rows, columns), np.minimum(HEIGHT - 1 - rows, WIDTH - 1 - columns))
    masks = {
        "noise": np.random.default_rng(0).random((HEIGHT, WIDTH)) < 0.5,
        "photograph": grey > pixmill.threshold_otsu(grey),
        "snake": (rows % 2 == 0) | (columns == np.where(rows % 4 == 1, WIDTH - 1, 0)),
        "upright snake": (columns % 2 == 0) | (rows == np.where(columns % 4 == 1, HEIGHT - 1, 0)),
        "spiral": (ring % 2 == 0) != ((columns == ring) & (rows == ring + 1)),
        "checkerboard": (rows + columns) % 2 == 0,
        "dot": (rows != 700) | (columns != 900),
        "disc": np.hypot(rows - HEIGHT / 2, columns - WIDTH / 2) < 1070,
    }
    scenes = {name: cupy.asarray(mask * np.uint8(255)) for name, mask in masks.items()}
    scenes["edges"] = cupy.asarray((abs(np.diff(grey.astype(int), append=0)) > 20) * np.uint8(255))
    scenes["grey noise"] = cupy.random.randint(0, 256, (HEIGHT, WIDTH), np.uint8)
    return scenes | {"grey": cupy.asarray(grey)}


def labelling(library: Library, image: Any, norm: int = EIGHT_WAY) -> Work:
    labels = cupy.empty(image.shape, np.uint32)
    scratch = library.scratch("LabelMarkersUFGetBufferSize_32u_C1R", ROI)
    return Work(library.bind("LabelMarkersUF_8u32u_C1R_Ctx", image, labels, ROI, norm, scratch))


def labels_of(image: Any) -> Any:
    labels = cupy.empty(image.shape, np.uint32)
    OURS.bind("LabelMarkersUF_8u32u_C1R_Ctx", image, labels, ROI, EIGHT_WAY, labels.ravel())()
    return labels


def in_place(library: Library, name: str, image: Any, *arguments: Any) -> Work:
    copy = image.copy()
    return Work(library.bind(name, copy, *arguments), lambda: cupy.copyto(copy, image))


def compression(library: Library, image: Any) -> Work:
    scratch = library.scratch("CompressMarkerLabelsGetBufferSize_32u_C1R", image.size)
    arguments = ROI, image.size, np.zeros(1, np.int32), scratch
    return in_place(library, "CompressMarkerLabelsUF_32u_C1IR_Ctx", labels_of(image), *arguments)


def distances(library: Library, image: Any) -> Work:
    scratch = library.scratch("DistanceTransformPBAGetBufferSize", ROI)
    outputs = *(None, 0) * 3, cupy.empty(image.shape, np.float32)
    return Work(
        library.bind("DistanceTransformPBA_8u32f_C1R_Ctx", image, 0, 0, *outputs, ROI, scratch)
    )


def filling(library: Library, image: Any) -> Work:
    """From a pixel of the largest region."""
    row, column = divmod(
        int(cupy.bincount(labels_of(image).ravel().view(np.int32)).argmax()), WIDTH
    )
    scratch = library.scratch("FloodFillGetBufferSize", ROI)
    arguments = struct(ctypes.c_int, column, row), 7, EIGHT_WAY, ROI, None, scratch
    return in_place(library, "FloodFill_8u_C1IR_Ctx", image, *arguments)


def segmenting(library: Library, image: Any) -> Work:
    scratch = library.scratch("SegmentWatershedGetBufferSize_8u_C1R", ROI)
    arguments = cupy.empty(image.shape, np.uint32), EIGHT_WAY, 0, ROI, scratch
    return in_place(library, "SegmentWatershed_8u_C1IR_Ctx", image, *arguments)


def lines(library: Library, image: Any) -> Work:
    step, room = struct(ctypes.c_float, 1, 1), 10000
    scratch = library.scratch("FilterHoughLineGetBufferSize", ROI, step, room)
    results = cupy.empty(2 * room, np.float32), room, cupy.empty(1, np.int32)
    return Work(
        library.bind("FilterHoughLine_8u32f_C1R_Ctx", image, ROI, step, 200, *results, scratch)
    )


def gradients(library: Library, image: Any, count: int) -> Work:
    config = struct(ctypes.c_int, 8, 16, 9, 64, 128)
    corners = np.array([(i % 32 * 100, i // 32 * 400) for i in range(count)], np.int32).ravel()
    scratch = library.scratch(
        "HistogramOfGradientsBorderGetBufferSize", config, corners, count, ROI
    )
    result = library.scratch("HistogramOfGradientsBorderGetDescriptorsSize", config, count)
    arguments = ROI, struct(ctypes.c_int, 0, 0), corners, count, result, ROI, config, scratch, 2
    return Work(library.bind("HistogramOfGradientsBorder_8u32f_C1R_Ctx", image, *arguments))


def profile(library: Library, image: Any) -> Work:
    centre, rings = struct(ctypes.c_float, WIDTH / 2, HEIGHT / 2), HEIGHT // 2
    arguments = image.astype(np.float32), ROI, centre, cupy.empty(3 * rings, np.int32), rings
    return Work(library.bind("CircularRadialProfile_32f_C1R_Ctx", *arguments))


def contours(library: Library, image: Any, step: int) -> Work:
    """Step 0 is the info, 1 the lists and 2 their interpolation. NPP needs its arrays zeroed."""
    labels, found = labels_of(image), np.zeros(1, np.int32)
    scratch = OURS.scratch("CompressMarkerLabelsGetBufferSize_32u_C1R", image.size)
    OURS.bind("CompressMarkerLabelsUF_32u_C1IR_Ctx", labels, ROI, image.size, found, scratch)()
    count = int(found[0])

    def on_both(size: int) -> tuple[Any, Any]:
        return cupy.zeros(size, np.uint32), np.zeros(size, np.uint32)

    infos, totals = on_both(9 * (count + 2)), np.zeros(2, np.uint32)
    lengths, offsets, listed = (on_both(count + 4) for _ in range(3))
    outline, directions = cupy.zeros_like(image), cupy.zeros((HEIGHT, WIDTH, 35), np.int32)
    described = infos[0], outline, directions, totals, *lengths, *offsets
    info = library.bind("CompressedMarkerLabelsUFInfo_32u_C1R_Ctx", labels, ROI, count, *described)
    if step == 0:
        return Work(info)
    info()
    total = int(totals[0])
    lists, segments = on_both(15 * (total + 4)), on_both(16 * count + total + 4096)
    chosen = *offsets, total, count, 1, count, *segments
    arguments = *infos, directions, *lists, None, 0, lengths[0], *listed, *chosen, 1, ROI
    geometry = library.bind(
        "CompressedMarkerLabelsUFContoursGenerateGeometryLists_C1R_Ctx", *arguments
    )
    if step == 1:
        return Work(geometry, info)
    geometry()
    points, point_list = cupy.empty((HEIGHT, WIDTH, 2), np.float32), on_both(2 * total + 8)[0]
    images = outline, points, directions, *lists, point_list, listed[1], *chosen, ROI
    return Work(library.bind("ContoursImageMarchingSquaresInterpolation_32f_C1R_Ctx", *images))


def microseconds(work: Work) -> float:
    times: list[float] = []
    # The first call loads its kernels. A very slow function gets only one more.
    while len(times) < (2 if sum(times) > 2e5 else 6):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        work.restore()
        FILLER.fill(1)
        start.record()
        work.call()
        end.record()
        end.synchronize()
        times.append(1000 * cupy.cuda.get_elapsed_time(start, end))
    return statistics.median(times[1:])


def rows(
    scenes: dict[str, Any],
) -> Iterator[tuple[str, str, Callable[[], Work], Callable[[], Work] | None]]:
    """Each row's function, its picture, and what prepares our call and the peer's."""
    usual = ["noise", "photograph", "snake"]
    hard = ["upright snake", "spiral", "checkerboard", "dot", "disc"]
    beside_npp: list[tuple[str, Callable[..., Work], tuple[int, ...], list[str], list[str]]] = [
        ("LabelMarkersUF, 8-way", labelling, (EIGHT_WAY,), usual, hard),
        ("LabelMarkersUF, 4-way", labelling, (FOUR_WAY,), usual, hard),
        ("CompressMarkerLabelsUF", compression, (), usual, [*hard, "grey noise"]),
        ("DistanceTransformPBA", distances, (), usual, hard),
        ("FloodFill", filling, (), usual, hard),
        ("SegmentWatershed", segmenting, (), ["grey"], ["grey noise", "spiral", "dot"]),
        ("FilterHoughLine", lines, (), ["edges", "noise"], ["dot"]),
        ("HistogramOfGradients, 1 window", gradients, (1,), ["grey"], []),
        ("HistogramOfGradients, 16 windows", gradients, (16,), [], ["grey"]),
        ("CircularRadialProfile", profile, (), ["grey"], []),
        ("Contours: info", contours, (0,), ["photograph"], ["noise"]),
        ("Contours: lists", contours, (1,), ["photograph"], []),
        ("Contours: interpolation", contours, (2,), ["photograph"], []),
    ]
    for name, prepare, options, shared, ours_alone in beside_npp:
        for scene in shared + ours_alone:
            ours, theirs = (
                partial(prepare, library, scenes[scene], *options) for library in (OURS, NPP)
            )
            yield name, scene, ours, theirs if scene in shared else None
    for scene in usual:
        mask = scenes[scene] != 0
        label = partial(ndimage.label, mask, np.ones((3, 3)))
        measure = partial(ndimage.distance_transform_edt, mask, float64_distances=False)
        for own, peer in ((pixmill.label, label), (pixmill.distance_transform, measure)):
            yield (
                f"{own.__name__}, beside CuPy",
                scene,
                partial(Work, partial(own, mask)),
                partial(Work, peer),
            )
    markers = (cupy.random.random((HEIGHT, WIDTH)) < 1e-4) * cupy.arange(WIDTH, dtype=np.int32)
    for scene in ("grey noise", "grey", "spiral", "dot"):
        yield (
            "watershed",
            scene,
            partial(Work, partial(pixmill.watershed, scenes[scene], markers)),
            None,
        )
    for scene in usual:
        stats = partial(pixmill.region_stats, pixmill.label(scenes[scene]), scenes["grey"])
        yield "region_stats", scene, partial(Work, stats), None


OURS = Library(str(Path(pixmill.__file__).with_name("libpixmill.so.0")))
NPP = Library("libnppif.so.13", "libnppist.so.13")
FILLER = cupy.empty(1 << 28, np.uint32)


def main() -> None:
    pixmill.c.nppGetStreamContext(ctypes.byref(CONTEXT))
    print("| function | picture | µs | peer's µs | ratio |\n| --- | --- | --- | --- | --- |")
    for name, scene, ours, theirs in rows(pictures()):
        if re.search(sys.argv[1] if sys.argv[1:] else "", name):
            own = microseconds(ours())
            peer = microseconds(theirs()) if theirs else 0
            compared = f"{peer:,.0f} | {peer / own:.1f}" if peer else " | "
            print(f"| {name} | {scene} | {own:,.0f} | {compared} |", flush=True)


if __name__ == "__main__":
    main()
