/* How an application was started on the Paragon and the Delta: by one command, with no getcube.
 *
 * The user's session, if there is one, lends its options for nxrun, and is left as it is. Bad input
 * gets a message and status 2. */
#ifndef PERIOD_PARAGON_H
#define PERIOD_PARAGON_H

/* For a program that was started from the shell. Returns unless it was in the Paragon's way. */
void period_try_application(char **command);

/* Each takes the words after its name. */
_Noreturn void period_pexec(char **words);
_Noreturn void period_mexec(char **words);

#endif
