int last_match(int list[], int n, int wanted) {
    int place = 0;
    for (int i = 0; i < n; i++)
        if (list[i] == wanted)
            place = i + 1;
    return place;
}
