"""Image and signal primitives for NumPy, CuPy, PyTorch and Dask arrays.

    >>> blurred = pixmill.filter_gauss(image, 5)
    >>> small = pixmill.resize(blurred, (480, 640))

An image is (height, width) or (height, width, channels), a batch (count, height, width, channels),
and a signal has one axis. Each function picks its variant from the dtype and channels, and runs
where its arrays are. `pixmill.c` has every function under its C name.
"""

from . import c as c
from ._fuse import explain as explain
from ._fuse import fuse as fuse
from ._library import Error as Error
from ._library import gpu_count as gpu_count
from ._operations import *  # noqa: F403
from ._regions import *  # noqa: F403
from ._tensor import to_tensor as to_tensor
from ._threads import set_thread_count as set_thread_count
from ._threads import thread_count as thread_count
from ._version import __version__ as __version__
