#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <functional>

// What `body` returns in a child process, or a signal's number less 256.
inline int in_a_child(const std::function<int()>& body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);  // Ends a deadlock.
    _exit(body());
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status) - 256;
}
