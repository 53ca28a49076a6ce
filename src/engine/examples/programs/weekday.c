int weekday(int day, int month, int year) {
    if (month < 3) {
        month = month + 12;
        year = year - 1;
    }
    int century = year / 100;
    int rest = year % 100;
    return (day + 13 * (month + 1) / 5 + rest + rest / 4 + century / 4 + 5 * century) % 7;
}
