format: 1
header: nppcore

ops:
  - op: GetLibVersion
    doc: The NPP release that pixmill answers as.
    name: &npp npp{op}
    returns: const NppLibraryVersion*
    kernel: {host: library_version}

  - op: SetStream
    doc: Sets the process's default stream, which the functions without _Ctx use. It does not wait.
    name: *npp
    form: on-stream
    kernel: {host: set_stream}

  - op: GetStream
    doc: The default stream.
    name: *npp
    returns: cudaStream_t
    kernel: {host: default_stream}

  - op: GetStreamContext
    doc: Fills a context from the default stream and the current device.
    name: *npp
    form: {pNppStreamContext: {role: output, type: NppStreamContext}}
    kernel: {host: fill_context}

  - op: GetGpuName
    doc: The current device's name; NULL without one.
    name: *npp
    returns: const char*
    kernel: {host: gpu_name}

  - op: GetGpuNumSMs
    doc: The current device's multiprocessors; -1 without one.
    name: *npp
    returns: int
    kernel: {host: multiprocessors}

  - op: GetMaxThreadsPerBlock
    doc: The most threads in a block on the current device; -1 without one.
    name: *npp
    returns: int
    kernel: {host: threads_per_block}

  - op: GetMaxThreadsPerSM
    doc: The most threads on a multiprocessor of the current device; -1 without one.
    name: *npp
    returns: int
    kernel: {host: threads_per_multiprocessor}

  - op: GetStreamNumSMs
    doc: The current device's multiprocessors; 0 without one.
    name: *npp
    returns: unsigned int
    kernel: {host: multiprocessors}

  - op: GetStreamMaxThreadsPerSM
    doc: The most threads on a multiprocessor of the current device; 0 without one.
    name: *npp
    returns: unsigned int
    kernel: {host: threads_per_multiprocessor}

  - op: GetGpuDeviceProperties
    doc: Three limits of the current device. Returns 0, or -1 on failure.
    name: *npp
    returns: int
    form:
      pMaxThreadsPerSM: {role: output, type: int}
      pMaxThreadsPerBlock: {role: output, type: int}
      pNumberOfSMs: {role: output, type: int}
    kernel: {host: device_limits}

  - op: LastError
    doc: This thread's latest failure, with the function, the argument and its value; empty before any.
    header: pixmill
    name: &pixmill pixmill{op}
    returns: const char*
    kernel: {host: last_error}

  - op: StatusName
    doc: The name of a status, such as "NPP_STEP_ERROR".
    header: pixmill
    name: *pixmill
    returns: const char*
    form: {eStatus: {role: value, type: NppStatus}}
    kernel: {host: status_name_of}

  - op: GpuCount
    doc: How many GPUs this build can run on; 0 without a device, a driver or the CUDA back end.
    header: pixmill
    name: *pixmill
    returns: int
    kernel: {host: gpu_count}

  - op: GpuObstacle
    doc: Why this build cannot run on one of the machine's GPUs, and what to change; null if there is no such GPU.
    header: pixmill
    name: *pixmill
    returns: const char*
    kernel: {host: gpu_obstacle}

  - op: ThreadCount
    doc: The most threads that a call on the CPU from this thread uses.
    header: pixmill
    name: *pixmill
    returns: int
    kernel: {host: thread_count}

  - op: SetThreadCount
    doc: Sets that count for the process, up to 1,024. 0 leaves it to PIXMILL_THREADS, or else to the machine.
    header: pixmill
    name: *pixmill
    form: &count {nCount: {role: value, type: int}}
    kernel: {host: set_thread_count}

  - op: SetLocalThreadCount
    doc: Sets that count for this thread's calls alone. 0 leaves it to the process's.
    header: pixmill
    name: *pixmill
    form: *count
    kernel: {host: set_local_thread_count}

  - op: Synchronize
    doc: Waits for the work queued on a stream.
    header: pixmill
    name: *pixmill
    form: on-stream
    kernel: {host: synchronize}
