# Assembles the Python package in the build folder, so that PYTHONPATH=build/python finds it.

package_folder = python.get_install_dir(pure: false) / 'pixmill'
in_wheel = {'install': get_option('wheel'), 'install_tag': 'python-runtime'}

package_files = [
  custom_target(
    'python_operations',
    output: ['_catalogue.json', '_operations.py', '_operations.pyi'],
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
  configuration: {'VERSION': meson.project_version()},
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
  '_kind.py',
  '_kinds.py',
  '_layout.py',
  '_library.py',
  '_plan.py',
  '_regions.py',
  '_rules.py',
  '_shapes.py',
  '_tensor.py',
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

custom_target(
  'python_library',
  input: libpixmill.get_shared_lib(),
  output: 'libpixmill.so',
  command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true,
  kwargs: in_wheel,
  install_dir: package_folder,
)
