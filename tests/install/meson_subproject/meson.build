project('client', 'c')
executable('client', '../client.c', dependencies: dependency('pixmill', fallback: 'pixmill'))
