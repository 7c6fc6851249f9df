/* Each node is quiet at the times that its argument spells, a letter for every 10 ms: q is quiet
 * and . is not, and the last letter holds for ever. An iteration takes about 1 ms.
 *
 *     scripted PROTOCOL WAIT SCRIPT...
 *
 * Node 0 prints the false detections, the delay and the time of its own stop. */
#include <cube.h>
#include <detect.h>
#include <detect_truth.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    detect_options options = detect_defaults();
    while (strcmp(argv[1], detect_protocol_names[options.protocol]) != 0) {
        options.protocol++;
    }
    options.quiet_iterations = 1;
    options.wait_seconds = strtod(argv[2], NULL);
    const char *script = argv[3 + mynode() % (argc - 3)];
    size_t last = strlen(script) - 1;

    detect *detector = detect_create(&options);
    detect_truth *truth = detect_truth_create();
    bool quiet = false;
    do {
        usleep(1000);
        size_t letter = (size_t)(dclock() / 0.01);
        quiet = script[letter < last ? letter : last] == 'q';
        detect_truth_note(truth, quiet);
    } while (!detect_step(detector, quiet));
    double stop_time = dclock();
    detect_truth_stop(truth);

    detect_verdict verdict;
    detect_truth_judge(truth, &verdict);
    if (mynode() == 0) {
        printf("%ld %f %f\n", verdict.false_detections, verdict.delay_seconds, stop_time);
    }
    detect_truth_destroy(truth);
    detect_destroy(detector);
    return 0;
}
