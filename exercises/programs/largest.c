/* Three readings of "return the largest number in the list". */

int from_first(int list[], int n) {
    int largest = list[0];
    for (int i = 1; i < n; i++)
        if (list[i] > largest) largest = list[i];
    return largest;
}

int zero_if_empty(int list[], int n) {
    return n == 0 ? 0 : from_first(list, n);
}

int from_lowest(int list[], int n) {
    int largest = -2147483647 - 1;
    for (int i = 0; i < n; i++)
        if (list[i] > largest) largest = list[i];
    return largest;
}
