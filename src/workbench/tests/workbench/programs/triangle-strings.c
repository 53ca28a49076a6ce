const char *classify(int x, int y, int z) {
    if (x <= 0 || y <= 0 || z <= 0 || x > 200 || y > 200 || z > 200) return "Invalid input";
    if (x + y <= z || x + z <= y || y + z <= x) return "Not a Triangle";
    if (x == y && y == z) return "Equilateral";
    return x == y || y == z || x == z ? "Isosceles" : "Scalene";
}
