foreach source : [
  '__init__.py',
  'apply.py',
  'browse.py',
  'chain.py',
  'gpu_arrays.py',
  'info.py',
  'outputs.py',
  'pictures.py',
  'programs.py',
  'regions.py',
  'steps.py',
  '../../../generator/needs.py',
]
  package_files += import('fs').copyfile(source, kwargs: in_wheel, install_dir: package_folder / '_command')
endforeach

subdir('files')
