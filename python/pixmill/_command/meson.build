foreach source : [
  '__init__.py',
  'apply.py',
  'browse.py',
  'chain.py',
  'deep_colour.py',
  'gpu_arrays.py',
  'outputs.py',
  'pictures.py',
  'progress.py',
]
  package_files += import('fs').copyfile(source, kwargs: in_wheel, install_dir: package_folder / '_command')
endforeach
