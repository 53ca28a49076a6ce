enum { OKAY, ERROR };
enum { NONE, REWRITE, ERASE, OUT, RESUME };

int tries = 0;   /* errors so far in this phase */
int erasing = 0; /* rewriting has failed */
int out = 0;     /* erasing has failed too */

int step(int input) {
    if (input == OKAY) {
        tries = 0;
        if (out) {
            out = 0;
            erasing = 0;
            return RESUME;
        }
        erasing = 0;
        return NONE;
    }
    if (out) return OUT;
    tries++;
    if (tries > 2) {
        tries = 1;
        if (erasing) {
            out = 1;
            return OUT;
        }
        erasing = 1;
    }
    return erasing ? ERASE : REWRITE;
}
