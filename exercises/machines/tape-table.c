enum { OKAY, ERROR };
enum { NONE, REWRITE, ERASE, OUT, RESUME };

/* States: 0 Ready, 1 Retry1, 2 Retry2, 3 Erase1, 4 Erase2, 5 Out */
int next[6][2] = {
    {0, 1}, {0, 2}, {0, 3}, {1, 4}, {0, 5}, {0, 5},
};
int action[6][2] = {
    {NONE, REWRITE}, {NONE, REWRITE}, {NONE, ERASE},
    {NONE, ERASE},   {NONE, OUT},     {RESUME, OUT},
};

int state = 0;

int step(int input) {
    int output = action[state][input];
    state = next[state][input];
    return output;
}
