format: 1
header: pixmill

ops:
  - op: Batch
    doc: Makes this thread's next call on images or signals run over nFrames frames, each array's a stride apart.
    formula: See [batches](../../batches.md).
    name: pixmill{op}
    form:
      nFrames: {role: value, type: int}
      pStrides: {role: host_table, type: PixmillStride, optional: true}
      nStrides: {role: value, type: int}
    kernel: {host: request_batch}
