int start(int month, int day, int year) { return year * 10000 + month * 100 + 1; }
