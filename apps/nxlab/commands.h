/* The commands that main.c lists.
 *
 * Each is called as a main function is, with its full name in argv[0], and returns the exit
 * status: 0 done, 1 a run failed, 2 bad usage or input. */
#ifndef LAB_COMMANDS_H
#define LAB_COMMANDS_H

int lab_detect(int argc, char **argv);
int lab_calibrate(int argc, char **argv);
int lab_validate(int argc, char **argv);
int lab_gossip(int argc, char **argv);
int lab_collective(int argc, char **argv);
int lab_sweep(int argc, char **argv);
int lab_report(int argc, char **argv);
int lab_replay(int argc, char **argv);
int lab_events(int argc, char **argv);

#endif
