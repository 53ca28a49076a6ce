#define FIRST_YEAR 1812
#define LAST_YEAR 2012

enum { OUT_OF_RANGE = -2, INVALID_DATE = -1 };

int is_leap(int year) {
    return year % 4 == 0 && year % 100 != 0;
}

int days_in(int month, int year) {
    if (month == 2)
        return is_leap(year) ? 29 : 28;
    if (month == 4 || month == 6 || month == 9 || month == 10)
        return 30;
    return 31;
}

/* The day after the given one, as yyyymmdd. */
int nextdate(int month, int day, int year) {
    if (month < 1 || month > 12)
        return OUT_OF_RANGE;
    if (day < 1 || day > 31)
        return OUT_OF_RANGE;
    if (year < FIRST_YEAR || year > LAST_YEAR)
        return OUT_OF_RANGE;
    int last = days_in(month, year);
    if (day > last)
        return INVALID_DATE;
    if (day < last) {
        day = day + 1;
    } else if (month < 12) {
        day = 1;
        month = month + 1;
    } else {
        day = 1;
        month = 1;
        year = year + 1;
    }
    return year * 10000 + month * 100 + day;
}
