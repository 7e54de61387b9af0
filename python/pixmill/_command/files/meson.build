foreach source : [
  '__init__.py',
  'exif.py',
  'others.py',
  'png.py',
  'tiff_reading.py',
  'tiff_writing.py',
]
  package_files += import('fs').copyfile(source, kwargs: in_wheel, install_dir: package_folder / '_command/files')
endforeach
