# Decides whether there is a CUDA back end, and for which GPUs.
oldest_nvcc = '12.4'
oldest_arch = 75

has_cuda = add_languages('cuda', required: get_option('cuda'), native: false)
if not has_cuda
  message('No CUDA back end (it needs nvcc): building the CPU back end alone.')
elif meson.get_compiler('cuda').version().version_compare('<' + oldest_nvcc)
  too_old = 'nvcc @0@ is older than @1@'.format(meson.get_compiler('cuda').version(), oldest_nvcc)
  get_option('cuda').require(false, error_message: too_old)
  message(too_old + ': building the CPU back end alone.')
  has_cuda = false
endif

cuda_archs = []
cuda_summary = {'CUDA': false}
if not has_cuda
  subdir_done()
endif

cuda_archs = get_option('gpu_arch')
nvidia_smi = find_program('nvidia-smi', required: false)
if cuda_archs.length() == 0 and nvidia_smi.found()
  served = run_command(meson.get_compiler('cuda').cmd_array(), '--list-gpu-code', check: true).stdout().split()
  cards = run_command(nvidia_smi, '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
  foreach arch : cards.returncode() == 0 ? cards.stdout().replace('.', '').split() : []
    if f'sm_@arch@' not in served or arch.to_int() < oldest_arch
      message(f'Passing over this machine\'s sm_@arch@ GPU, for which this nvcc cannot build pixmill.')
    elif arch not in cuda_archs
      cuda_archs += arch
    endif
  endforeach
endif
if cuda_archs.length() == 0
  cuda_archs = [oldest_arch.to_string()]
endif

cuda_arch_args = []
cuda_arch_numbers = []
foreach arch : cuda_archs
  cuda_arch_args += f'-gencode=arch=compute_@arch@,code=sm_@arch@'
  # A name may end in a letter, as 90a does.
  cuda_arch_numbers += arch.strip('af')
endforeach

# From PTX for the lowest, the driver can compile for any GPU that has no machine code here.
lowest_arch = cuda_arch_numbers[0]
foreach arch : cuda_arch_numbers
  lowest_arch = arch.to_int() < lowest_arch.to_int() ? arch : lowest_arch
endforeach
cuda_arch_args += f'-gencode=arch=compute_@lowest_arch@,code=compute_@lowest_arch@'

cuda_summary = {
  'CUDA': 'machine code for sm_' + ', sm_'.join(cuda_archs),
  'Runs on': f'every GPU from sm_@lowest_arch@ on; one without machine code compiles at its first calls',
}
