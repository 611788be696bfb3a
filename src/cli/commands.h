/* Every command, declared once. Help, completion and the man page derive from this table. */
#pragma once

typedef struct Command {
    const char *name; /* Empty for `perch` alone. NULL ends the table. */
    int (*run)(int argc, char **argv);
    /* Forms are parted by " | ", and a word's alternatives by "|". Options hold for every form. */
    const char *arguments;
    const char *summary; /* NULL for one that only shells and the build use. */
} Command;

extern const Command COMMANDS[];

/* NULL if there is none. */
const Command *command_find(const char *name);
/* Such as "perch close N". The caller frees it. */
char *command_usage(const Command *command);

/* help.c */

/* Names the command that errors of usage and `--help` are about. */
void help_set_command(const Command *command);
int help_print(void);
/* Returns CLI_WRONG_USAGE. */
int help_refuse_command(const char *name);
