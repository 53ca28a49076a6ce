int minutes_to_alarm(int hour, int minute) {
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59)
        return -1;
    int left = 450 - (60 * hour + minute);
    if (left < 0)
        left += 1440;
    return left;
}
