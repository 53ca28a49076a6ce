int mark(int exam, int labs, int late) {
    int total = exam + labs;
    if (exam >= 60)
        total = total + 5;
    if (late > 0)
        total = total - 2 * late;
    if (total > 100)
        total = 100;
    return total;
}
