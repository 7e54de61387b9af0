format: 1
header: pixmill

ops:
  - op: FuseBegin
    doc: Opens a scope on a stream. Its calls are checked at once, and may be queued later as fewer kernels.
    formula: &page See [fusion](../../fusion.md).
    name: &pixmill pixmill{op}
    form: on-stream
    kernel: {host: begin_scope}

  - op: FuseDiscard
    doc: Says that nobody reads this image after the scope, so that what the scope last wrote to it need not reach memory.
    formula: *page
    name: *pixmill
    form: [on-stream, {pImage: {role: table, type: void}}]
    kernel: {host: discard_image}

  - op: FuseDiscardRange
    doc: Discards every image that starts in these bytes, such as all the temporaries in one allocation.
    formula: *page
    name: *pixmill
    form: [on-stream, {pFirst: {role: table, type: void}, nBytes: {role: value, type: size_t}}]
    kernel: {host: discard_range}

  - op: FuseEnd
    doc: Queues the scope's work, and closes it. The first scope with a new chain waits for its compiler.
    formula: *page
    name: *pixmill
    form: on-stream
    kernel: {host: end_scope}

  - op: FuseExplain
    doc: Which calls of the scope that this thread ended last became which kernels, and why the others did not.
    formula: *page
    name: *pixmill
    returns: const char*
    kernel: {host: explain_scope}

  - op: FuseCompiler
    doc: The version of the NVRTC that scopes use, such as "13.0"; null if there is none.
    formula: *page
    name: *pixmill
    returns: const char*
    kernel: {host: compiler_version}
