/* This rank's trace file, behind one buffer of fixed size. After a failed write everything is dropped, so the file
 * lacks its last line and is known to be cut short. */
#pragma once

#include <stdbool.h>

/* Creates FOLDER/rank-RANK.trace, never replacing a file. Says why on standard error if it cannot. */
bool output_open(const char *folder, int rank);
bool output_is_open(void);
void output_flush(void);
void output_close(void);

void put_char(char c);
void put_text(const char *text);
void put_quoted(const char *text);
/* The prefix is usually a separator or an option's name: put_number(" tag=", 7). */
void put_number(const char *prefix, long long value);
void put_word(const char *word);

/* A line on standard error. The recorder prints nothing else, and only when the trace is lost. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
