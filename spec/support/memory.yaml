format: 1

forms:
  on-stream:
    hStream: {role: value, type: cudaStream_t}

ops:
  - op: Malloc
    doc: Allocates a pitched image, on the host if the default stream is PIXMILL_HOST_STREAM; NULL on failure.
    header: nppi_support_functions
    name: nppi{op}_{depth}_{layout}
    returns: src*
    form:
      nWidthPixels: {role: value, type: int}
      nHeightPixels: {role: value, type: int}
      pStepBytes: {role: output, type: int}
    kernel: {host: allocate_image, of: [src, channels]}
    variants:
      - {depth: [8u, 16u, 16sc, 32sc, 32f, 32fc], layout: [C1, C2, C3, C4]}
      - {depth: 16s, layout: [C1, C2, C4]}
      - {depth: 32s, layout: [C1, C3, C4]}

  - op: Free
    doc: Frees an image from nppiMalloc, wherever it lies. NULL is allowed.
    header: nppi_support_functions
    name: nppi{op}
    returns: void
    form: {pData: {role: value, type: void*}}
    kernel: {host: free_anywhere}

  - op: SignalMalloc
    doc: Allocates a signal, on the host if the default stream is PIXMILL_HOST_STREAM; NULL on failure.
    header: npps_support_functions
    name: nppsMalloc_{depth}
    returns: src*
    form: {nSize: {role: value, type: size_t}}
    kernel: {host: allocate_signal, of: src}
    variants:
      - {depth: [8u, 8s, 16u, 16s, 16sc, 32u, 32s, 32sc, 32f, 32fc, 64s, 64sc, 64f, 64fc]}

  - op: SignalFree
    doc: Frees a signal from nppsMalloc, wherever it lies. NULL is allowed.
    header: npps_support_functions
    name: nppsFree
    returns: void
    form: {pValues: {role: value, type: void*}}
    kernel: {host: free_anywhere}

  - op: AllocatePitched
    doc: Allocates pitched rows in the memory that a stream works on. Free them with pixmillFree.
    header: pixmill
    name: pixmill{op}
    form:
      - ppData: {role: output, type: void*}
        pStepBytes: {role: output, type: int}
        nRowBytes: {role: value, type: size_t}
        nRows: {role: value, type: int}
      - on-stream
    kernel: {host: allocate_rows}

  - op: FreePitched
    doc: Frees memory from pixmillAllocatePitched, nppiMalloc, nppsMalloc or cudaMalloc. NULL is allowed.
    header: pixmill
    name: pixmillFree
    returns: void
    form: {pData: {role: value, type: void*}}
    kernel: {host: free_anywhere}

  - op: AllocateAsync
    doc: Allocates scratch in stream order, from a pool that reuses it. Free it with pixmillFreeAsync.
    header: pixmill
    name: pixmill{op}
    form: [{ppData: {role: output, type: void*}, nBytes: {role: value, type: size_t}}, on-stream]
    kernel: {host: allocate_async}

  - op: FreeAsync
    doc: Frees scratch from pixmillAllocateAsync once the stream's earlier work is done.
    header: pixmill
    name: pixmill{op}
    form: [{pData: {role: value, type: void*}}, on-stream]
    kernel: {host: free_async}

  - op: Upload
    doc: Queues a copy of a few bytes from the host, which are free again on return. It never waits, and a graph can capture it.
    header: pixmill
    name: pixmill{op}
    form:
      - pSrc: {role: host_table, type: void}
        pDst: {role: result, type: void}
        nBytes: {role: value, type: size_t}
      - on-stream
    kernel: {host: upload}

  - op: Copy2D
    doc: Queues a copy of pitched rows between any two of host and device memory.
    header: pixmill
    name: pixmill{op}
    form:
      - pSrc: {role: table, type: void}
        nSrcStep: {role: value, type: size_t}
        pDst: {role: result, type: void}
        nDstStep: {role: value, type: size_t}
        nRowBytes: {role: value, type: size_t}
        nRows: {role: value, type: int}
      - on-stream
    kernel: {host: copy_rows}
