/* Sorts, sound and faulty. Each returns the length of the list that it leaves. */

void swap(int list[], int i, int j) {
    int kept = list[i];
    list[i] = list[j];
    list[j] = kept;
}

int one_pass(int list[], int n) {
    for (int i = 1; i < n; i++)
        if (list[i - 1] > list[i]) swap(list, i - 1, i);
    return n;
}

int ascending(int list[], int n) {
    for (int pass = 1; pass < n; pass++) one_pass(list, n);
    return n;
}

int descending(int list[], int n) {
    ascending(list, n);
    for (int i = 0; i < n / 2; i++) swap(list, i, n - 1 - i);
    return n;
}

int without_repeats(int list[], int n) {
    int kept = 0;
    ascending(list, n);
    for (int i = 0; i < n; i++)
        if (i == 0 || list[i] != list[kept - 1]) list[kept++] = list[i];
    return kept;
}

int by_size(int list[], int n) {
    for (int pass = 1; pass < n; pass++)
        for (int i = 1; i < n; i++)
            if (abs(list[i - 1]) > abs(list[i])) swap(list, i - 1, i);
    return n;
}

int overwriting(int list[], int n) {
    for (int i = 1; i < n; i++)
        if (list[i - 1] > list[i]) list[i] = list[i - 1];
    return n;
}

int padding(int list[], int n) {
    for (int i = without_repeats(list, n); i < n; i++) list[i] = list[i - 1];
    return n;
}

/* Properties of an input and its output. */

int count(int list[], int n, int value) {
    int found = 0;
    for (int i = 0; i < n; i++) found += list[i] == value;
    return found;
}

int in_order(int in[], int n, int out[], int m) {
    for (int i = 1; i < m; i++)
        if (out[i] < out[i - 1]) return 0;
    return 1;
}

int rising(int in[], int n, int out[], int m) {
    for (int i = 1; i < m; i++)
        if (out[i] <= out[i - 1]) return 0;
    return 1;
}

int same_length(int in[], int n, int out[], int m) {
    return n == m;
}

int none_lost(int in[], int n, int out[], int m) {
    for (int i = 0; i < n; i++)
        if (count(out, m, in[i]) == 0) return 0;
    return 1;
}

int same_counts(int in[], int n, int out[], int m) {
    for (int i = 0; i < n; i++)
        if (count(out, m, in[i]) != count(in, n, in[i])) return 0;
    return n == m;
}

int changed(int in[], int n, int out[], int m) {
    for (int i = 0; i < n && i < m; i++)
        if (out[i] != in[i]) return 1;
    return n < 2 || n != m;
}
