/* MPI_Pcontrol marks regions, under both of its usual conventions:
 *
 *     MPI_Pcontrol(3);  ...  MPI_Pcontrol(0);                          numbered phases, one after another
 *     MPI_Pcontrol(1, "solve");  ...  MPI_Pcontrol(-1, "solve");       named regions, which nest
 */
#include <link.h>
#include <stdarg.h>

#include "wrap.h"

enum { MAX_DEPTH = 64, MAX_NAME_BYTES = 200 };

static int depth;

struct literal_search {
  uintptr_t caller, text;
  /* The end of the read-only segment that holds the text, if the caller's own file has one. */
  uintptr_t end;
};

static int search_loaded_file(struct dl_phdr_info *file, size_t info_bytes, void *state) {
  (void)info_bytes;
  struct literal_search *search = state;
  bool holds_caller = false;
  uintptr_t text_end = 0;
  for (int i = 0; i < file->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &file->dlpi_phdr[i];
    uintptr_t start = file->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
    if (segment->p_type != PT_LOAD) continue;
    holds_caller |= start <= search->caller && search->caller < end;
    if ((segment->p_flags & (PF_R | PF_W)) == PF_R && start <= search->text && search->text < end) text_end = end;
  }
  if (holds_caller) search->end = text_end;
  return holds_caller;
}

/* C cannot tell whether a variadic argument was passed, so the value may be any bits. It counts as a name only if it
 * points at a printable string constant of the calling code. */
static bool is_name(const char *text, const void *caller) {
  struct literal_search search = {(uintptr_t)caller, (uintptr_t)text, 0};
  dl_iterate_phdr(search_loaded_file, &search);
  for (uintptr_t i = 0; search.text + i < search.end && i <= MAX_NAME_BYTES; i++) {
    if ((unsigned char)text[i] < ' ') return text[i] == '\0' && i > 0;
  }
  return false;
}

static void leave_until(int kept_depth) {
  for (; depth > 0 && depth > kept_depth; depth--) begin_line("leave\n");
}

static void write_control(int level, const char *name) {
  leave_until(level < 0 ? depth - 1 : name ? MAX_DEPTH - 1 : 0);
  if (level <= 0) return;
  depth++;
  begin_line("enter");
  if (name) {
    put_quoted(name);
  } else {
    put_number(" phase-", level);
  }
  put_char('\n');
}

INTERPOSE(Pcontrol, const int level, ...) {
  if (call_begin("Pcontrol")) {
    va_list rest;
    va_start(rest, level);
    const char *name = level == 1 ? va_arg(rest, const char *) : NULL;
    va_end(rest);
    write_control(level, name && is_name(name, __builtin_return_address(0)) ? name : NULL);
    call_end();
  }
  return REAL(Pcontrol)(level);
}
