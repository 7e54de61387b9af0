# Runs the generator. Its output stays in the build folder.

python = import('python').find_installation('python3', modules: ['jinja2', 'yaml'])
generator_env = environment({'PYTHONDONTWRITEBYTECODE': '1'})
# pip's isolated builds find Jinja2 through this variable too.
generator_env.prepend('PYTHONPATH', meson.project_source_root())
generate = [python, '-m', 'generator']
# Relative paths start at the top project's source folder.
if get_option('extra_spec') != ''
  generate += ['--extra', meson.global_source_root() / get_option('extra_spec')]
endif
foreach pattern : get_option('only')
  file = meson.global_source_root() / pattern
  is_file = '/' in pattern or '.' in pattern or import('fs').is_file(file)
  generate += is_file ? ['--only-file', file] : ['--only', pattern]
endforeach

lists = {}
foreach list : ['inputs', 'outputs', 'editions']
  answer = run_command(generate, list, env: generator_env, check: false)
  if answer.returncode() != 0
    error(answer.stderr().strip())
  endif
  lists += {list: answer.stdout().strip().splitlines()}
endforeach

# Reading a file makes an edit to it configure again, and a spec can change the list of outputs.
foreach input : lists['inputs']
  import('fs').read(input)
endforeach

header_folder = get_option('includedir') / 'pixmill'
install_folders = []
foreach output : lists['outputs']
  install_folders += output.endswith('.h') or output.endswith('.hpp') ? header_folder : false
endforeach

generated = custom_target(
  'specs',
  output: lists['outputs'],
  command: [generate, 'build', '@OUTDIR@'],
  env: generator_env,
  depend_files: lists['inputs'],
  install: true,
  install_dir: install_folders,
)

generated_headers = []
generated_sources = []
kernel_printer_sources = []
edition_sources = {}
forwarder_sources = {}
foreach index : range(lists['outputs'].length())
  output = lists['outputs'][index]
  if output == 'exports.map'
    exports_map = generated[index]
  elif output.startswith('edition_')
    edition_sources += {output: generated[index]}
  elif output.startswith('forward_')
    # For all editions, or for those with one type of sizes.
    part = output.startswith('forward_all_') ? 'all' : output.substring(8, -2)
    forwarder_sources += {part: forwarder_sources.get(part, []) + [generated[index]]}
  elif output == 'stages.json'
    generated_stages = generated[index]
  elif output == 'print_kernels.cpp'
    kernel_printer_sources += generated[index]
  elif output == 'rows.cpp'
    generated_rows = generated[index]
  elif output.endswith('.cpp') or (output.endswith('.cu') and has_cuda)
    generated_sources += generated[index]
  elif output.endswith('.h') or output.endswith('.hpp')
    generated_headers += generated[index]
  endif
endforeach

embedded_source = custom_target(
  'embedded',
  input: generated_stages,
  output: 'embedded.cpp',
  depfile: 'embedded.d',
  command: [python, '-m', 'generator.c.embed', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  env: generator_env,
  depend_files: ['../generator/c/embed.py', '../templates/embedded.cpp.j2'],
)

public_includes = include_directories('.', '../include')
