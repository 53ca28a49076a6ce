enum { OUT_OF_RANGE = -2, INVALID_DATE = -1 };

int nextdate(int month, int day, int year) {
    if (month < 1 || month > 12 || day < 1 || day > 31 || year < 1812 || year > 2012)
        return OUT_OF_RANGE;
    int last = 31;
    if (month == 4 || month == 6 || month == 9 || month == 11)
        last = 30;
    if (month == 2)
        last = year % 4 == 0 && year != 1900 ? 29 : 28;
    if (day > last)
        return INVALID_DATE;
    day = day + 1;
    if (day > last) {
        day = 1;
        month = month + 1;
        if (month > 12) {
            month = 1;
            year = year - 1;
        }
    }
    return year * 10000 + month * 100 + day;
}
