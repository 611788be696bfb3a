/* Starts another of Perch's programs. It blocks, and so belongs in a job. */
#pragma once

/* Returns the reading end of its standard output, or -1 if it was not started. */
int spawn_detached(char **argv);
