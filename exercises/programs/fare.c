int fare(int age, int peak) {
    if ((age < 16 || age >= 65) && peak == 0)
        return 2;
    return 4;
}
