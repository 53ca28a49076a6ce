/* Runs each variant on every input. Words in capitals are filled in by gcc.rs. */
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
DECLARATIONS
static const long trapped = -0x7FFFFFFFFFFFFFFF;
static Variant variants[] = {TABLE};
static long answers[2][SIZE];
static sigjmp_buf escape;
static void trap(int signal) { siglongjmp(escape, 1); }

/* The timed loop only calls the variant. It is given up at the first trap. */
static double timed(Variant call) {
    static volatile long sink;
    clock_t start = clock();
    if (sigsetjmp(escape, 0)) return 0;
    long sum = 0;
    LOOPS sum += ANSWER;
    sink = sum;
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static long guarded(Variant call, long *answer) {
    long traps = 0;
    LOOPS {
        if (sigsetjmp(escape, 0)) *answer = trapped, traps++;
        else *answer = ANSWER;
        answer++;
    }
    return traps;
}

int main(void) {
    struct sigaction action = {.sa_handler = trap, .sa_flags = SA_NODEFER};
    int signals[] = {SIGFPE, SIGILL, SIGTRAP, SIGSEGV};
    for (int i = 0; i < 4; i++) sigaction(signals[i], &action, 0);
    for (int v = 0; v < sizeof variants / sizeof *variants; v++) {
        double seconds = timed(variants[v]);
        long *own = answers[v > 0], traps = guarded(variants[v], own), differences = 0;
        unsigned long checksum = 0;
        for (long i = 0; i < SIZE; i++) {
            differences += answers[0][i] != trapped && own[i] != answers[0][i];
            checksum += own[i] == trapped ? 0 : (unsigned long)own[i] * (i + 1);
        }
        printf("%ld %ld %ld %f\n", differences, traps, (long)checksum, seconds);
    }
}
