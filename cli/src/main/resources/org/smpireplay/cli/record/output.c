#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 18, CLOSED = -1 };

static char buffer[BUFFER_BYTES];
static size_t buffered_bytes;
static rlim_t written_bytes;
static char path[PATH_MAX];
static int file = CLOSED;
/* A forked child has a copy of the buffer, which it must not write. */
static pid_t owner;

bool output_open(const char *folder, int rank) {
  snprintf(path, sizeof path, "%s/rank-%d.trace", folder, rank);
  mkdir(folder, 0777);
  file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file == CLOSED) complain("cannot create %s: %s; this rank is not recorded", path, strerror(errno));
  owner = getpid();
  return output_is_open();
}

bool output_is_open(void) { return file != CLOSED; }

static void give_up(int error) {
  complain("cannot write %s: %s; the trace is cut short and the program goes on", path, strerror(error));
  close(file);
  file = CLOSED;
}

/* Writing past "ulimit -f" would kill the program with SIGXFSZ. */
static bool is_at_size_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && written_bytes >= limit.rlim_cur;
}

void output_flush(void) {
  int programs_error = errno;
  size_t done = 0;
  while (done < buffered_bytes && output_is_open() && getpid() == owner) {
    if (is_at_size_limit()) {
      give_up(EFBIG);
      break;
    }
    ssize_t step = write(file, buffer + done, buffered_bytes - done);
    if (step >= 0) {
      done += (size_t)step;
      written_bytes += (rlim_t)step;
    } else if (errno != EINTR) {
      give_up(errno);
    }
  }
  buffered_bytes = 0;
  errno = programs_error;
}

void output_close(void) {
  output_flush();
  if (output_is_open() && close(file) != 0) complain("cannot write %s: %s", path, strerror(errno));
  file = CLOSED;
}

void put_char(char c) {
  if (buffered_bytes == BUFFER_BYTES) output_flush();
  buffer[buffered_bytes++] = c;
}

void put_text(const char *text) {
  while (*text) put_char(*text++);
}

void put_quoted(const char *text) {
  put_text(" \"");
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') put_char('\\');
    put_char(*text >= ' ' && *text <= '~' ? *text : '?');
  }
  put_char('"');
}

void put_number(const char *prefix, long long value) {
  char digits[20];
  int length = 0;
  unsigned long long rest = value < 0 ? -(unsigned long long)value : (unsigned long long)value;
  do {
    digits[length++] = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest > 0);
  put_text(prefix);
  if (value < 0) put_char('-');
  while (length > 0) put_char(digits[--length]);
}

void put_word(const char *word) {
  put_char(' ');
  put_text(word);
}

void complain(const char *format, ...) {
  char message[PATH_MAX + 256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  dprintf(STDERR_FILENO, "smpi-replay recorder: %s\n", message);
}
