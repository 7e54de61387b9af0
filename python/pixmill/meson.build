# Assembles the Python package in the build folder, so that PYTHONPATH=build/python finds it.

package_folder = python.get_install_dir(pure: false) / 'pixmill'
in_wheel = {'install': get_option('wheel'), 'install_tag': 'python-runtime'}

package_files = [
  custom_target(
    'python_operations',
    output: ['_catalogue.json', '_offer.json', '_operations.py', '_operations.pyi'],
    command: [generate, 'package', '@OUTDIR@'],
    env: generator_env,
    depend_files: lists['inputs'],
    build_by_default: true,
    kwargs: in_wheel,
    install_dir: package_folder,
  ),
]

configure_file(
  input: '_version.py.in',
  output: '_version.py',
  configuration: {'VERSION': meson.project_version(), 'ARCHITECTURES': ' '.join(cuda_archs)},
  kwargs: in_wheel,
  install_dir: package_folder,
)

foreach source : [
  '__init__.py',
  '__main__.py',
  '_call.py',
  '_catalogue.py',
  '_channels_first.py',
  '_choice.py',
  '_custom_ops.py',
  '_dask.py',
  '_dask_measures.py',
  '_dask_otsu.py',
  '_dispatch.py',
  '_dlpack.py',
  '_fit.py',
  '_footprint.py',
  '_foreign.py',
  '_frames.py',
  '_fuse.py',
  '_kind.py',
  '_kinds.py',
  '_layout.py',
  '_library.py',
  '_nvrtc.py',
  '_outer.py',
  '_plan.py',
  '_regions.py',
  '_replay.py',
  '_rules.py',
  '_shapes.py',
  '_tensor.py',
  '_threads.py',
  '_trace.py',
  '_values.py',
  '_variants.py',
  'c.py',
  'py.typed',
]
  package_files += import('fs').copyfile(source, kwargs: in_wheel, install_dir: package_folder)
endforeach

subdir('_command')

# All but the library, for the type checker.
alias_target('python_sources', package_files)

foreach library : [libpixmill.get_shared_lib()] + edition_libraries
  custom_target(
    input: library,
    output: 'lib@0@.so.0'.format(library.name()),
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    build_by_default: true,
    kwargs: in_wheel,
    install_dir: package_folder,
  )
endforeach

# A wheel holds no links. So each of NVIDIA's names is an empty library that needs its edition's.
foreach edition, facts : editions
  foreach npp : npp_libraries
    soname = f'lib@npp@.so.' + facts['major']
    custom_target(
      f'@edition@-@npp@',
      input: [facts['versions'], facts['library']],
      output: soname,
      build_subdir: facts['folder'],
      command: [
        meson.get_compiler('c').cmd_array(),
        ['-shared', '-nostdlib', '-s', '-o', '@OUTPUT@', '-Wl,-z,noexecstack,--no-as-needed', '@INPUT1@'],
        [f'-Wl,-soname,@soname@', '-Wl,--version-script=@INPUT0@', '-Wl,-rpath,$ORIGIN/..'],
      ],
      build_by_default: true,
      kwargs: in_wheel,
      install_dir: package_folder / facts['folder'],
    )
  endforeach
endforeach
